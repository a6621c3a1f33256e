import { formatCountOf } from "@belay/insights/numbers";
import type { TraceSummary } from "@belay/store/views";
import type { Mark } from "./marks.ts";

/** What happened in a trace, worst first. Only a trace with nothing else to say is "OK". */
export function traceMarks(trace: TraceSummary): Mark[] {
  const marks: Mark[] = [];
  if (trace.outcome !== null && trace.outcome !== "completed") marks.push({ kind: trace.outcome });
  if (trace.success === false) marks.push({ kind: "no_success" });
  marks.push(...failureMarks(trace));
  if (trace.partialCalls > 0) marks.push({ kind: "partial" });
  if (trace.fallbackCalls > 0) marks.push({ kind: "fallback" });
  if (marks.length === 0 && trace.errorSpans > 0) {
    if (trace.outcome === "completed") marks.push({ kind: "completed" });
    marks.push({ kind: "error", label: formatCountOf(trace.errorSpans, "error") });
  }
  if (!trace.hasRoot) marks.push({ kind: "detached", label: "No root span" });
  return marks.length > 0 ? marks : [{ kind: "ok" }];
}

/** An unknown write counts among the failures, but is not called one: it may have happened. */
export function failureMarks(counts: Pick<TraceSummary, "failedCalls" | "unknownCalls">): Mark[] {
  const { failedCalls, unknownCalls } = counts;
  const counted = (kind: Mark["kind"], count: number, noun: string): Mark[] =>
    count > 0 ? [{ kind, label: formatCountOf(count, noun) }] : [];
  return [
    ...counted("failed", failedCalls - unknownCalls, "failed call"),
    ...counted("unknown", unknownCalls, "unknown write"),
  ];
}
