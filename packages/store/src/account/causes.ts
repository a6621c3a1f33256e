import type { SpanView } from "@belay/ingest";
import { isFailure } from "../traces/counts.ts";

function wentWrong({ fact }: SpanView): boolean {
  if (fact.role !== "call" && fact.role !== "attempt") return fact.isError;
  return isFailure(fact.outcome) || fact.outcome === "invalid" || fact.failure !== undefined;
}

/** The spans where something went wrong, without the ancestors that only pass it on. */
export function findCauses(spans: readonly SpanView[]): SpanView[] {
  const errors = spans.filter(wentWrong);
  const parents = new Map(spans.map(({ spanId, parentSpanId }) => [spanId, parentSpanId]));
  const above = new Set<string>();
  for (const { parentSpanId } of errors) {
    for (let id = parentSpanId; id && !above.has(id); id = parents.get(id) ?? null) above.add(id);
  }
  const quoted = new Set(
    errors.flatMap(({ spanId, fact }) => (above.has(spanId) ? [] : [fact.errorMessage])),
  );
  // A run may fail for a reason of its own, long after a retry made good an error beneath it.
  return errors.filter(
    ({ spanId, fact }) =>
      !above.has(spanId) ||
      (fact.role === "run" && fact.errorMessage !== undefined && !quoted.has(fact.errorMessage)),
  );
}
