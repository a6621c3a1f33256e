import type { SessionSummary } from "@belay/store/views";
import { formatCountOf } from "../../format/numbers.ts";
import type { Mark } from "../../meaning/marks.ts";

/** What happened in a session's traces, worst first. */
export function sessionMarks({
  failedTraces,
  failedCalls,
  partialCalls,
  fallbackCalls,
}: SessionSummary): Mark[] {
  const marks: Mark[] = [];
  if (failedTraces > 0)
    marks.push({ kind: "failed", label: formatCountOf(failedTraces, "failed run") });
  if (failedCalls > 0)
    marks.push({ kind: "failed", label: formatCountOf(failedCalls, "failed call") });
  if (partialCalls > 0) marks.push({ kind: "partial" });
  if (fallbackCalls > 0) marks.push({ kind: "fallback" });
  return marks.length > 0 ? marks : [{ kind: "ok" }];
}
