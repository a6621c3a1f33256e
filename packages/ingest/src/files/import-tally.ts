import { describeRefusal } from "../refusals.ts";
import type { IncomingSpan, Refusal } from "../spans.ts";

/** Counting distinct traces takes memory, so it stops here. */
export const MAX_COUNTED_TRACES = 100_000;
const MAX_PROBLEMS = 50;
const MAX_PLACES = 5;
const MINUTE_MS = 60_000;

/** What the store made of one batch. */
export interface Receipt {
  stored: number;
  duplicates: number;
  refusals: Refusal[];
}

/** Everything in a file that was turned away for one reason. */
export interface ImportProblem {
  reason: string;
  /** 0 if the text could not be read, so that its spans are unknown. */
  spans: number;
  /** The first few, such as "line 3". */
  places: string[];
  morePlaces: number;
}

export interface ImportReport {
  stored: number;
  duplicates: number;
  refused: number;
  /** How many lines or messages could not be read. */
  unread: number;
  /** Up to `MAX_COUNTED_TRACES`. */
  traces: number;
  /** Set if there is only one. */
  traceId: string | null;
  /** The whole minutes that hold the spans; null without any. */
  from: string | null;
  to: string | null;
  problems: ImportProblem[];
  warnings: string[];
}

/** What has become of the spans of one file, or of several. Its size is bounded. */
export class ImportTally {
  readonly #counts = { stored: 0, duplicates: 0, refused: 0, unread: 0 };
  readonly #traceIds = new Set<string>();
  readonly #problems = new Map<string, ImportProblem>();
  readonly #warnings = new Set<string>();
  #firstUs = Number.POSITIVE_INFINITY;
  #lastUs = 0;

  addWritten(batch: IncomingSpan[], { stored, duplicates, refusals }: Receipt): void {
    this.#counts.stored += stored;
    this.#counts.duplicates += duplicates;
    for (const refusal of refusals) this.addRefusal(refusal);
    if (stored + duplicates === 0) return;
    for (const { traceId, fact } of batch) {
      this.#addTrace(traceId);
      this.#addRange(fact.startUs, fact.startUs);
    }
  }

  addRefusal(refusal: Refusal, place?: string): void {
    this.#counts.refused += refusal.spans;
    this.#addProblem(refusal, place);
  }

  addUnread(reason: string, place?: string): void {
    this.#counts.unread++;
    this.#addProblem({ reason, spans: 0 }, place);
  }

  addWarning(warning: string): void {
    this.#warnings.add(warning);
  }

  /** Adds another file's figures. Its problems stay with it. */
  addFigures(other: ImportTally): void {
    for (const name of ["stored", "duplicates", "refused", "unread"] as const) {
      this.#counts[name] += other.#counts[name];
    }
    for (const traceId of other.#traceIds) this.#addTrace(traceId);
    this.#addRange(other.#firstUs, other.#lastUs);
  }

  report(): ImportReport {
    const [traceId] = this.#traceIds;
    return {
      ...this.#counts,
      traces: this.#traceIds.size,
      traceId: traceId && this.#traceIds.size === 1 ? traceId : null,
      from: traceId ? minuteOf(this.#firstUs, 0) : null,
      to: traceId ? minuteOf(this.#lastUs, 1) : null,
      problems: [...this.#problems.values()],
      warnings: [...this.#warnings],
    };
  }

  #addTrace(traceId: string): void {
    if (this.#traceIds.size < MAX_COUNTED_TRACES) this.#traceIds.add(traceId);
  }

  #addRange(firstUs: number, lastUs: number): void {
    this.#firstUs = Math.min(this.#firstUs, firstUs);
    this.#lastUs = Math.max(this.#lastUs, lastUs);
  }

  #addProblem(refusal: Refusal, place: string | undefined): void {
    const hasRoom = this.#problems.has(refusal.reason) || this.#problems.size < MAX_PROBLEMS;
    const reason = hasRoom ? refusal.reason : "other reasons";
    const problem = this.#problems.get(reason) ?? { reason, spans: 0, places: [], morePlaces: 0 };
    this.#problems.set(reason, problem);
    problem.spans += refusal.spans;
    if (place === undefined || place === problem.places.at(-1)) return;
    if (problem.places.length < MAX_PLACES) problem.places.push(place);
    else problem.morePlaces++;
  }
}

/** Such as `line 3, line 9: 2 spans refused: the span id is all zeros`. */
export function describeProblem({ reason, spans, places, morePlaces }: ImportProblem): string {
  const more = morePlaces > 0 ? ` and ${morePlaces.toLocaleString("en")} more` : "";
  const what = spans > 0 ? describeRefusal({ reason, spans }) : reason;
  return places.length > 0 ? `${places.join(", ")}${more}: ${what}` : what;
}

function minuteOf(timeUs: number, minutesLater: number): string {
  const minute = Math.floor(timeUs / 1000 / MINUTE_MS) + minutesLater;
  return new Date(minute * MINUTE_MS).toISOString().replace(".000", "");
}
