import type { TraceSummary } from "@belay/store/views";
import { formatCount, formatDuration } from "../format/numbers.ts";
import type { TimeFormat } from "../format/times.ts";
import { Card } from "../ui/card.tsx";
import { presentFields } from "../ui/field-list.tsx";

export function TraceSummaryCard({ trace, time }: { trace: TraceSummary; time: TimeFormat }) {
  const { inputTokens, outputTokens } = trace;
  const facts = presentFields({
    Started: time.moment(trace.startedAt),
    Duration: formatDuration(trace.durationMs),
    Steps: trace.steps > 0 && formatCount(trace.steps),
    "Tool calls": formatCount(trace.toolCalls),
    "Model calls": formatCount(trace.modelCalls),
    Tokens:
      inputTokens + outputTokens > 0 &&
      `${formatCount(inputTokens)} in · ${formatCount(outputTokens)} out`,
    Service: trace.service,
    Environment: trace.environment,
    Release: trace.release,
    Session: trace.sessionId,
    User: trace.userId,
    Tags: trace.tags.join(", "),
  });
  const messages = presentFields({ Request: trace.request, Response: trace.response });
  return (
    <Card aria-label="Summary">
      <dl className="grid grid-cols-2 flex-wrap gap-x-8 gap-y-2 sm:flex px-4 py-3">
        {facts.map(({ label, value }) => (
          <div key={label} className="min-w-0 max-w-56">
            <dt className="text-xs text-muted">{label}</dt>
            <dd title={value} className="mt-0.5 truncate">
              {value}
            </dd>
          </div>
        ))}
      </dl>
      {messages.length > 0 && (
        <dl className="grid auto-cols-fr border-t max-md:divide-y md:grid-flow-col md:divide-x">
          {messages.map(({ label, value }) => (
            <div key={label} className="px-4 py-3">
              <dt className="text-xs text-muted">{label}</dt>
              <dd className="mt-0.5 max-h-30 overflow-y-auto whitespace-pre-wrap wrap-anywhere">
                {value}
              </dd>
            </div>
          ))}
        </dl>
      )}
    </Card>
  );
}
