import type { Review } from "@belay/insights";
import { formatCountOf, formatPercent } from "@belay/insights/numbers";
import { sum } from "d3-array";

/** The questions that a meeting asks, each with its short answer and a way to the long one. */
export function Agenda({ review: { findings, tools, handoffs, timeouts } }: { review: Review }) {
  const calls = sum(tools, (tool) => tool.after.calls);
  const ofCalls = (count: number) =>
    calls > 0 ? `${formatPercent(count / calls)} of calls` : "No calls";
  const questions = [
    ["findings", "What changed?", formatCountOf(findings.length, "finding")],
    ["failures", "What failed, and why?", ofCalls(sum(tools, (tool) => tool.failed.count))],
    [
      "lesserAnswers",
      "How often did a fallback serve?",
      ofCalls(sum(tools, (tool) => tool.fallbackServed.count)),
    ],
    ["handoffs", "Which outcomes are unknown?", formatCountOf(handoffs.unknownWriteCount, "write")],
    ["timeouts", "Which timeouts need tuning?", formatCountOf(timeouts.length, "timeout")],
  ];
  return (
    <nav
      aria-label="Agenda"
      className="flex flex-wrap gap-px overflow-hidden rounded-lg border bg-line"
    >
      {questions.map(([id, question, answer]) => (
        <a
          key={id}
          href={`#${id}`}
          className="flex grow basis-40 flex-col justify-between bg-surface px-4 py-2.5 -outline-offset-2 hover:bg-wash"
        >
          <span className="text-xs text-muted">{question}</span>
          <span className="text-base font-semibold tabular-nums">{answer}</span>
        </a>
      ))}
    </nav>
  );
}
