import { formatCount, formatDuration } from "@belay/insights/numbers";
import type { TraceSummary } from "@belay/store/views";
import type { TimeFormat } from "../format/times.ts";
import { FieldRow, presentFields } from "../ui/field-list.tsx";
import { originLinks } from "../url/origin-links.ts";
import { formatTokens } from "./format-tokens.ts";

interface TraceFactsProps {
  trace: TraceSummary;
  project: string;
  time: TimeFormat;
}

export function TraceFacts({ trace, project, time }: TraceFactsProps) {
  const { agent, sessionId, userId } = trace;
  const facts = presentFields(
    {
      Started: time.moment(trace.startedAt),
      Duration: formatDuration(trace.durationMs),
      Steps: trace.steps > 0 && formatCount(trace.steps),
      "Tool calls": trace.toolCalls > 0 && formatCount(trace.toolCalls),
      Tokens: formatTokens(trace),
      Agent: agent,
      Session: sessionId,
      User: userId,
      Service: [trace.service, trace.release, trace.environment].filter(Boolean).join(" · "),
      Tags: trace.tags.join(", "),
    },
    originLinks(trace, project),
  );
  return <FieldRow fields={facts} />;
}
