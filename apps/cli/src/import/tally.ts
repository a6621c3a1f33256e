import type { IncomingSpan } from "@belay/ingest";
import type { Destination } from "./destination.ts";
import type { Receipt } from "./send-batch.ts";

const MINUTE_MS = 60_000;

/** What became of the spans of one file, or of several. */
export class Tally {
  stored = 0;
  duplicates = 0;
  refused = 0;
  readonly #traceIds = new Set<string>();
  #firstUs = Number.POSITIVE_INFINITY;
  #lastUs = 0;

  add(batch: IncomingSpan[], { stored, duplicates }: Receipt): void {
    this.stored += stored;
    this.duplicates += duplicates;
    this.refused += batch.length - stored - duplicates;
    if (stored + duplicates === 0) return;
    for (const { traceId, fact } of batch) {
      this.#traceIds.add(traceId);
      this.#firstUs = Math.min(this.#firstUs, fact.startUs);
      this.#lastUs = Math.max(this.#lastUs, fact.startUs);
    }
  }

  describe(): string {
    const counts = [`${counted(this.stored, "span")} stored`];
    if (this.duplicates > 0) counts.push(`${this.duplicates.toLocaleString("en")} already there`);
    if (this.refused > 0) counts.push(`${this.refused.toLocaleString("en")} refused`);
    return `${counts.join(", ")} (${counted(this.#traceIds.size, "trace")})`;
  }

  /** A page that shows the traces however old they are, or nothing if there are none. */
  link({ url, project }: Destination): string | undefined {
    const [traceId] = this.#traceIds;
    if (traceId === undefined) return undefined;
    if (this.#traceIds.size === 1) return `${url}/traces/${traceId}?project=${project}`;
    const range = `from=${minuteOf(this.#firstUs, 0)}&to=${minuteOf(this.#lastUs, 1)}`;
    return `${url}/traces?project=${project}&${range}`;
  }
}

function minuteOf(timeUs: number, minutesLater: number): string {
  const minute = Math.floor(timeUs / 1000 / MINUTE_MS) + minutesLater;
  return new Date(minute * MINUTE_MS).toISOString().replace(".000", "");
}

function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}
