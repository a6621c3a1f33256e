import type { IncomingSpan, Origin } from "@belay/ingest";

const MAX_BATCH_SPANS = 2000;
const MAX_BATCH_BYTES = 4 * 1024 * 1024;

/** Bounded batches that keep each trace's spans together, as the store packs them by trace. */
export function* splitBatches(spans: IncomingSpan[]): Generator<IncomingSpan[]> {
  const byTrace = spans.toSorted(
    (a, b) => Number(a.traceId > b.traceId) - Number(a.traceId < b.traceId),
  );
  let batch: IncomingSpan[] = [];
  let bytes = 0;
  const origins = new Set<Origin>();
  for (const span of byTrace) {
    const originBytes = span.origin.resource.length + span.origin.scope.length;
    const isFull =
      batch.length === MAX_BATCH_SPANS || bytes + span.bytes.length + originBytes > MAX_BATCH_BYTES;
    if (isFull && batch.length > 0) {
      yield batch;
      batch = [];
      bytes = 0;
      origins.clear();
    }
    batch.push(span);
    bytes += span.bytes.length + (origins.has(span.origin) ? 0 : originBytes);
    origins.add(span.origin);
  }
  if (batch.length > 0) yield batch;
}
