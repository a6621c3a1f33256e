import { type IncomingSpan, type Origin, sizeOfOrigin } from "../spans.ts";

const MAX_BATCH_SPANS = 2000;
const MAX_BATCH_BYTES = 4 * 1024 * 1024;

/** Gathers the spans of small parts, and divides those of large ones, into bounded batches. */
export class Batcher {
  #batch: IncomingSpan[] = [];
  #bytes = 0;
  readonly #origins = new Set<Origin>();

  /** Yields the batches that are full. It keeps a trace's spans together, as the store does. */
  *add(spans: IncomingSpan[]): Generator<IncomingSpan[]> {
    const byTrace = spans.toSorted(
      (a, b) => Number(a.traceId > b.traceId) - Number(a.traceId < b.traceId),
    );
    for (const span of byTrace) {
      const originBytes = sizeOfOrigin(span.origin);
      const isFull =
        this.#batch.length === MAX_BATCH_SPANS ||
        this.#bytes + span.bytes.length + originBytes > MAX_BATCH_BYTES;
      if (isFull) yield* this.flush();
      this.#batch.push(span);
      this.#bytes += span.bytes.length + (this.#origins.has(span.origin) ? 0 : originBytes);
      this.#origins.add(span.origin);
    }
  }

  *flush(): Generator<IncomingSpan[]> {
    const batch = this.#batch;
    this.#batch = [];
    this.#bytes = 0;
    this.#origins.clear();
    if (batch.length > 0) yield batch;
  }
}
