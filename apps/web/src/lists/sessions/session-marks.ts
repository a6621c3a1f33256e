import { formatCountOf } from "@belay/insights/numbers";
import type { SessionSummary } from "@belay/store/views";
import type { Mark } from "../../meaning/marks.ts";
import { failureMarks } from "../../meaning/trace-marks.ts";

/** What happened in a session's traces, worst first. */
export function sessionMarks({
  failedTraces,
  failedCalls,
  unknownCalls,
  partialCalls,
  fallbackCalls,
}: SessionSummary): Mark[] {
  const marks: Mark[] = [];
  if (failedTraces > 0)
    marks.push({ kind: "failed", label: formatCountOf(failedTraces, "failed run") });
  marks.push(...failureMarks({ failedCalls, unknownCalls }));
  if (partialCalls > 0) marks.push({ kind: "partial" });
  if (fallbackCalls > 0) marks.push({ kind: "fallback" });
  return marks.length > 0 ? marks : [{ kind: "ok" }];
}
