import { type IncomingSpan, sizeOfOrigin } from "@belay/ingest";

export interface Load {
  spans: number;
  bytes: number;
}

/** Small enough that a page waiting for the embedded database's one session soon gets it. */
const TRANSACTION: Load = { spans: 2000, bytes: 4 * 2 ** 20 };

const USUAL_ORIGIN_BYTES = 4096;

/** Each trace stores its resource again, so one that is unusually large counts with every span. */
export function bytesOf({ bytes, origin }: IncomingSpan): number {
  return bytes.length + Math.max(0, sizeOfOrigin(origin) - USUAL_ORIGIN_BYTES);
}

export function loadOf(spans: readonly IncomingSpan[]): Load {
  return { spans: spans.length, bytes: spans.reduce((sum, span) => sum + bytesOf(span), 0) };
}

/** Where the transaction that begins with `items[start]` ends. It takes at least that item. */
export function endOfTransaction<Item>(
  items: readonly Item[],
  start: number,
  weigh: (item: Item) => Load,
): number {
  let { spans, bytes } = TRANSACTION;
  let end = start;
  for (let item = items[end]; item !== undefined; item = items[++end]) {
    const load = weigh(item);
    spans -= load.spans;
    bytes -= load.bytes;
    if (end > start && (spans < 0 || bytes < 0)) break;
  }
  return end;
}

/** As many of the stored traces as one transaction can take on. */
export function firstTransaction<Trace extends { spanCount: number }>(traces: Trace[]): Trace[] {
  const end = endOfTransaction(traces, 0, ({ spanCount }) => ({ spans: spanCount, bytes: 0 }));
  return traces.slice(0, end);
}
