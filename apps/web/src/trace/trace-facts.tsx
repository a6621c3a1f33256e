import type { TraceSummary } from "@belay/store/views";
import { formatCount, formatDuration } from "../format/numbers.ts";
import type { TimeFormat } from "../format/times.ts";
import { presentFields } from "../ui/field-list.tsx";
import { Link } from "../ui/link.tsx";
import { href, tracesHref } from "../url/href.ts";
import { agentHref } from "../url/named-href.ts";
import { formatTokens } from "./format-tokens.ts";

interface TraceFactsProps {
  trace: TraceSummary;
  project: string;
  time: TimeFormat;
}

export function TraceFacts({ trace, project, time }: TraceFactsProps) {
  const { agent, sessionId, userId } = trace;
  const facts = presentFields({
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
  });
  const links: Record<string, string | null> = {
    Agent: agent && agentHref(agent, { project }),
    Session: sessionId && href("/sessions/view", { project, id: sessionId }),
    User: userId && tracesHref({ project, user: userId }),
  };
  return (
    <section aria-label="Summary">
      <dl className="flex flex-wrap gap-x-6 gap-y-1.5">
        {facts.map(({ label, value }) => (
          <div key={label} className="min-w-0 max-w-56">
            <dt className="text-xs text-muted">{label}</dt>
            <dd title={value} className="truncate leading-6">
              {links[label] ? (
                <Link
                  href={links[label]}
                  className="underline decoration-faint underline-offset-3 -outline-offset-2 hover:decoration-ink"
                >
                  {value}
                </Link>
              ) : (
                value
              )}
            </dd>
          </div>
        ))}
      </dl>
    </section>
  );
}
