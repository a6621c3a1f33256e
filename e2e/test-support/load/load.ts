import { setTimeout as sleep } from "node:timers/promises";
import { expect, onTestFinished, vi } from "vitest";
import { seededRandom } from "../../../packages/sdk/src/testing/seeded-random.ts";
import { inFlight, unknown } from "../../../packages/store/src/test-support/journal.ts";
import { makeRun, type SpanFacts, toOtlp } from "./runs.ts";

const EXPORTERS = 4;
/** The statuses after which OTLP has an exporter try again. After any other, it drops its spans. */
const RETRYABLE = [429, 502, 503, 504];
const RETRY_PAUSE_MS = 100;
const PATIENCE = { timeout: 180_000, interval: 10 };

/** For the body of a request to the journal. */
export const exchange = (parts) => ({ version: 1, nowMs: Date.now(), ...parts });

/**
 * Exporters that share a backlog of runs, so that a trace is split over batches and connections, and
 * an agent that journals writes. They repeat a request until it is acknowledged and never after, so
 * no resend can hide a loss.
 */
export class Load {
  /** Unset while no server runs, since another program may have taken its port. */
  url: string | undefined;
  payloadBytes = 100;
  /** The longest that a client rests between two requests. */
  restMs = 200;

  /** What has been acknowledged. */
  readonly spans: SpanFacts[] = [];
  readonly writes = new Map<string, { state: string; resolution?: string }>();
  /** `storedUnheard` counts batches that had been stored, though no answer said so. */
  readonly counts = { batches: 0, retries: 0, refusals: 0, storedUnheard: 0 };
  lastRefusal = "";

  readonly #random: () => number;
  readonly #backlog: SpanFacts[] = [];
  readonly #clients: Promise<void>[];
  readonly #faults: string[] = [];
  #stopping = false;
  #abandoned = false;

  constructor(seed: number) {
    this.#random = seededRandom(seed);
    const exporters = Array.from({ length: EXPORTERS }, () => this.#repeat(() => this.#export()));
    this.#clients = [...exporters, this.#repeat(() => this.#write())];
  }

  /** Resolves once so many more batches have been acknowledged. */
  acknowledged(batches: number) {
    const enough = this.counts.batches + batches;
    return this.#until(() => this.counts.batches >= enough);
  }

  /** Resolves once so many more requests have been told to try again. */
  refused(requests: number) {
    const enough = this.counts.refusals + requests;
    return this.#until(() => this.counts.refusals >= enough);
  }

  /** Begins nothing new, and sees through what has begun. Some traces are left without an end. */
  async finish() {
    this.#stopping = true;
    await Promise.all(this.#clients);
    expect(this.#faults).toEqual([]);
  }

  abandon() {
    this.#stopping = this.#abandoned = true;
  }

  async #until(condition: () => boolean) {
    await vi.waitUntil(() => condition() || this.#faults.length > 0, PATIENCE);
    expect(this.#faults).toEqual([]);
  }

  async #repeat(work: () => Promise<void>) {
    try {
      while (!this.#stopping) {
        await sleep(this.#random() * this.restMs);
        await work();
      }
    } catch (error) {
      this.#faults.push(String(error));
    }
  }

  async #export() {
    const size = 1 + Math.floor(this.#random() * 150);
    const backlog = this.#backlog;
    while (backlog.length < 3 * size) backlog.push(...makeRun(this.#random, this.payloadBytes));
    // Every second span, so that most traces are in several batches.
    const taken = backlog.splice(0, 2 * size);
    const batch = taken.filter((_, index) => index % 2 === 0);
    backlog.unshift(...taken.filter((_, index) => index % 2 === 1));

    const headers = await this.#post("/v1/traces", {
      resourceSpans: [{ scopeSpans: [{ spans: batch.map(toOtlp) }] }],
    });
    this.spans.push(...batch);
    this.counts.batches++;
    if (headers.get("x-belay-spans-duplicate") !== "0") this.counts.storedUnheard++;
  }

  /** Each write stops at one of these steps, so that a later one cannot hide an earlier's loss. */
  async #write() {
    const steps = this.writes.size % 3;
    const begin = inFlight({ deadlineMs: Date.now() + 86_400_000 });
    await this.#post("/api/v1/journal", exchange({ begin }));
    this.writes.set(begin.id, { state: "in_flight" });
    if (steps === 0) return;

    const { id, key, guard } = begin;
    await this.#post("/api/v1/journal", exchange({ put: [unknown({ id, key, guard })] }));
    this.writes.set(id, { state: "unknown" });
    if (steps === 1) return;

    const resolution = "happened";
    await this.#post(`/api/v1/handoffs/${id}/resolve`, { resolution, actor: "operator" });
    this.writes.set(id, { state: "unknown", resolution });
  }

  async #post(path: string, content: object): Promise<Headers> {
    const body = JSON.stringify(content);
    while (!this.#abandoned) {
      if (this.url) {
        const answer = await send(this.url + path, body).catch(() => undefined);
        if (answer?.status === 200) return answer.headers;
        if (answer) this.#noteRefusal(path, answer);
        this.counts.retries++;
      }
      await sleep(RETRY_PAUSE_MS);
    }
    throw new Error("The load was abandoned.");
  }

  #noteRefusal(path: string, { status, text }) {
    if (!RETRYABLE.includes(status)) throw new Error(`${path} answered ${status}: ${text}`);
    this.counts.refusals++;
    this.lastRefusal = text;
  }
}

/** A load that ends with the test. */
export function loadForTest(seed: number) {
  const load = new Load(seed);
  onTestFinished(() => load.abandon());
  return load;
}

export async function send(url: string, body: string) {
  const headers = { "content-type": "application/json" };
  const response = await fetch(url, { method: "POST", headers, body });
  return { status: response.status, headers: response.headers, text: await response.text() };
}
