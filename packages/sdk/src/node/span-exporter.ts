import { classify } from "../classify/classify.ts";
import { type Batch, Batcher } from "./batcher.ts";
import { type Delivery, readReply } from "./delivery.ts";
import type { DropReport } from "./drop-report.ts";
import type { ExportableSpan } from "./exportable.ts";
import { type LastRequest, sendSync } from "./send-sync.ts";
import type { TracingSettings } from "./settings.ts";
import { otlpRequest, Transport } from "./transport.ts";

/** Every span that has ended is in exactly one of these counts. */
export interface ExportStats {
  exported: number;
  queued: number;
  dropped: number;
}

interface Flush {
  /** The last batch that it waits for. */
  last: Batch;
  finish(): void;
}

const FIRST_RETRY_MS = 100;
const MAX_RETRY_MS = 5000;

/**
 * Sends spans in order from a bounded queue, and keeps trying while the server is away. The stock
 * batch processor gives a batch up after a few tries, and does not say how many spans it lost.
 */
export class SpanExporter {
  readonly #settings: TracingSettings;
  readonly #drops: DropReport;
  readonly #transport: Transport;
  readonly #batcher = new Batcher(
    (batch) => this.#enqueue(batch),
    (error) => this.#drops.add({ spans: 1, reason: `a span is malformed (${error})` }),
  );
  readonly #flushes = new Set<Flush>();
  /** Sent in full with no answer since, so the server may have stored them. */
  readonly #unanswered = new WeakSet<Batch>();
  readonly #queue: Batch[] = [];
  #queuedBytes = 0;
  #exported = 0;
  #sending = false;
  #retryTimer: NodeJS.Timeout | undefined;
  #retryMs = FIRST_RETRY_MS;
  #lastProblem: string | undefined;
  #closed = false;

  constructor(settings: TracingSettings, drops: DropReport) {
    this.#settings = settings;
    this.#drops = drops;
    this.#transport = new Transport(settings.endpoint);
  }

  get stats(): ExportStats {
    const queued = spansIn(this.#queue) + this.#batcher.size;
    return { exported: this.#exported, queued, dropped: this.#drops.total };
  }

  add(span: ExportableSpan): void {
    if (this.#closed) this.#drops.add({ spans: 1, reason: "they ended after shutdown()" });
    else this.#batcher.add(span);
  }

  /** Resolves when what has ended so far is sent, when `deadline` aborts, or when no server is there. */
  flush(deadline: AbortSignal): Promise<void> {
    this.#batcher.close();
    const last = this.#queue.at(-1);
    if (!last || deadline.aborted) return Promise.resolve();
    return new Promise((resolve) => {
      const flush = {
        last,
        finish: () => {
          this.#flushes.delete(flush);
          resolve();
        },
      };
      this.#flushes.add(flush);
      deadline.addEventListener("abort", flush.finish);
      this.#retryMs = FIRST_RETRY_MS;
      this.#sendNext();
    });
  }

  /** Sends what is left while the process exits. A batch in flight goes again; the server counts it once. */
  flushSync(first: LastRequest[]): void {
    this.#closed = true;
    this.#batcher.close();
    const batches = [...this.#queue];
    const requests = batches.map(({ body }) => otlpRequest(this.#settings.endpoint, body));
    const progress = sendSync([...first, ...requests]);
    batches.forEach((batch, index) => {
      const { isSent, reply } = progress[first.length + index] ?? {};
      if (reply) this.#record(batch, readReply(reply, batch.spans));
      else if (isSent) this.#unanswered.add(batch);
    });
    this.#lastProblem = progress.find(({ error }) => error)?.error ?? this.#lastProblem;
    this.close();
  }

  /** Gives up on whatever is still queued, and says so. */
  close(): void {
    this.#closed = true;
    this.#batcher.close();
    clearTimeout(this.#retryTimer);
    const abandoned = this.#queue.splice(0);
    for (const flush of this.#flushes) flush.finish();
    this.#transport.close();
    const sent = spansIn(abandoned.filter((batch) => this.#unanswered.has(batch)));
    this.#drops.add({ spans: sent, reason: this.#problem("confirm"), unconfirmed: true });
    this.#drops.add({ spans: spansIn(abandoned) - sent, reason: this.#problem("take") });
    this.#drops.tell();
  }

  #enqueue(batch: Batch): void {
    if (this.#queuedBytes + batch.body.length > this.#settings.maxQueueBytes) {
      this.#drops.add({
        spans: batch.spans,
        reason: `the queue is full; ${this.#problem("take")}`,
      });
      return;
    }
    this.#queue.push(batch);
    this.#queuedBytes += batch.body.length;
    if (!this.#retryTimer) this.#sendNext();
  }

  #sendNext(): void {
    const batch = this.#queue[0];
    if (!batch || this.#sending || this.#closed) return;
    clearTimeout(this.#retryTimer);
    this.#retryTimer = undefined;
    this.#sending = true;
    void this.#deliver(batch).then((delivery) => {
      this.#sending = false;
      if (this.#closed) return;
      this.#record(batch, delivery);
      if (delivery.done) this.#sendNext();
      else this.#retryLater(delivery.retryAfterMs);
    });
  }

  async #deliver(batch: Batch): Promise<Delivery> {
    try {
      const reply = await this.#transport.post(batch.body, () => this.#unanswered.add(batch));
      this.#unanswered.delete(batch);
      return readReply(reply, batch.spans);
    } catch (error) {
      const { message, notApplied } = classify(error);
      return { done: false, reason: message, nobodyThere: notApplied };
    }
  }

  #record(batch: Batch, delivery: Delivery): void {
    if (delivery.done) {
      this.#queue.splice(this.#queue.indexOf(batch), 1);
      this.#queuedBytes -= batch.body.length;
      this.#exported += batch.spans - (delivery.refused?.spans ?? 0);
      this.#retryMs = FIRST_RETRY_MS;
      if (delivery.refused) this.#drops.add(delivery.refused);
    }
    this.#lastProblem = delivery.done ? undefined : delivery.reason;
    for (const flush of this.#flushes) {
      if (delivery.done ? flush.last === batch : delivery.nobodyThere) flush.finish();
    }
  }

  #retryLater(retryAfterMs: number | undefined): void {
    const jitteredMs = this.#retryMs * (0.5 + Math.random() / 2);
    const waitMs = Math.min(Math.max(retryAfterMs ?? 0, jitteredMs), 12 * MAX_RETRY_MS);
    this.#retryMs = Math.min(this.#retryMs * 2, MAX_RETRY_MS);
    this.#retryTimer = setTimeout(() => this.#sendNext(), waitMs).unref();
  }

  #problem(verb: "take" | "confirm"): string {
    const { origin } = new URL(this.#settings.endpoint.baseUrl);
    return `${origin} did not ${verb} them in time${this.#lastProblem ? ` (${this.#lastProblem})` : ""}`;
  }
}

function spansIn(batches: Batch[]): number {
  return batches.reduce((sum, { spans }) => sum + spans, 0);
}
