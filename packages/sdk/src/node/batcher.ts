import type { Attributes } from "@opentelemetry/api";
import { encodeSpans } from "./encode-spans.ts";
import type { ExportableSpan } from "./exportable.ts";

export interface Batch {
  body: Uint8Array;
  spans: number;
}

const MAX_SPANS = 512;
const MAX_CHARS = 1_000_000;
const MAX_WAIT_MS = 1000;

/** Collects spans into encoded requests: when there are enough, or after a second. */
export class Batcher {
  readonly #onBatch: (batch: Batch) => void;
  readonly #onMalformed: (error: unknown) => void;
  #spans: ExportableSpan[] = [];
  #chars = 0;
  #timer: NodeJS.Timeout | undefined;

  constructor(onBatch: (batch: Batch) => void, onMalformed: (error: unknown) => void) {
    this.#onBatch = onBatch;
    this.#onMalformed = onMalformed;
  }

  get size(): number {
    return this.#spans.length;
  }

  add(span: ExportableSpan): void {
    this.#spans.push(span);
    this.#chars += charsIn(span.attributes) + (span.status.message?.length ?? 0);
    for (const event of span.events) this.#chars += charsIn(event.attributes);
    if (this.#spans.length >= MAX_SPANS || this.#chars >= MAX_CHARS) this.close();
    else this.#timer ??= setTimeout(() => this.close(), MAX_WAIT_MS).unref();
  }

  /** Ends the current batch, if it holds anything. */
  close(): void {
    clearTimeout(this.#timer);
    const spans = this.#spans;
    this.#timer = undefined;
    this.#spans = [];
    this.#chars = 0;
    if (spans.length > 0) for (const batch of this.#encode(spans)) this.#onBatch(batch);
  }

  /** Another library's malformed span must neither crash the agent nor cost the spans beside it. */
  #encode(spans: ExportableSpan[]): Batch[] {
    try {
      return [{ body: encodeSpans(spans), spans: spans.length }];
    } catch (error) {
      const half = spans.length >> 1;
      if (half > 0)
        return [...this.#encode(spans.slice(0, half)), ...this.#encode(spans.slice(half))];
      this.#onMalformed(error);
      return [];
    }
  }
}

function charsIn(attributes: Attributes = {}): number {
  let chars = 0;
  for (const key in attributes) {
    const value = attributes[key];
    if (typeof value === "string") chars += value.length;
  }
  return chars;
}
