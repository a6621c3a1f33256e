import { setImmediate } from "node:timers/promises";
import type { IncomingSpan, Refusal } from "@belay/ingest";
import type { ActivityFeed } from "../activity/activity-feed.ts";
import type { Database } from "../database/open-database.ts";
import { guarded } from "../database/unavailable.ts";
import type { Limits } from "../limits.ts";
import type { Projects } from "../projects.ts";
import { CommitQueue } from "./commit-queue.ts";
import { Committer } from "./committer.ts";
import { bytesOf, endOfTransaction, type Load, loadOf } from "./load.ts";
import { type Parcel, packParcel } from "./parcel.ts";

/** About half a millisecond of packing. */
const SPANS_PER_TURN = 50;

export class StoreBusyError extends Error {
  override readonly name = "StoreBusyError";

  constructor() {
    super("Spans are arriving faster than the database can store them. Try again shortly.");
  }
}

export interface WriteResult {
  stored: number;
  duplicates: number;
  refusals: Refusal[];
}

export class SpanWriter {
  readonly #projects: Projects;
  readonly #limits: Limits;
  readonly #queue: CommitQueue;
  readonly #pending = new Set<Promise<unknown>>();
  readonly #queued: Load = { spans: 0, bytes: 0 };

  constructor(database: Database, projects: Projects, limits: Limits, feed: ActivityFeed) {
    this.#projects = projects;
    this.#limits = limits;
    const committer = new Committer(database.prisma, limits, feed);
    this.#queue = new CommitQueue((parcels) => {
      database.ensureRoomToWrite();
      return guarded(() => committer.commit(parcels));
    });
  }

  async write(project: string, spans: IncomingSpan[]): Promise<WriteResult> {
    if (spans.length === 0) return { stored: 0, duplicates: 0, refusals: [] };
    const queued = this.#queued;
    if (queued.spans >= this.#limits.queuedSpans || queued.bytes >= this.#limits.queuedBytes) {
      throw new StoreBusyError();
    }
    const load = loadOf(spans);
    const writing = this.#write(project, spans);
    this.#pending.add(writing);
    queued.spans += load.spans;
    queued.bytes += load.bytes;
    try {
      return await writing;
    } finally {
      this.#pending.delete(writing);
      queued.spans -= load.spans;
      queued.bytes -= load.bytes;
    }
  }

  get queued(): Readonly<Load> {
    return this.#queued;
  }

  get isIdle(): boolean {
    return this.#pending.size === 0;
  }

  /** Resolves when the writes that have begun are over. */
  async settled(): Promise<void> {
    await Promise.allSettled(this.#pending);
  }

  /** A large request takes several transactions. If one fails, a resend repeats nothing. */
  async #write(project: string, spans: IncomingSpan[]): Promise<WriteResult> {
    const projectId = await guarded(() => this.#projects.idToWrite(project));
    const distinct = distinctByTrace(spans);
    const refused = new Map<string, number>();
    let stored = 0;
    for (let start = 0; start < distinct.length; ) {
      const end = endOfTransaction(distinct, start, (span) => ({
        spans: 1,
        bytes: bytesOf(span),
      }));
      const slice = distinct.slice(start, end);
      const parcels = await parcelsOf(projectId, slice);
      for (const receipt of await this.#queue.submit(parcels, loadOf(slice))) {
        stored += receipt.stored;
        for (const { reason, spans } of receipt.refusals) {
          refused.set(reason, (refused.get(reason) ?? 0) + spans);
        }
      }
      start = end;
    }
    const refusals = [...refused].map(([reason, spans]) => ({ reason, spans }));
    const settled = refusals.reduce((sum, refusal) => sum + refusal.spans, stored);
    return { stored, duplicates: spans.length - settled, refusals };
  }
}

/** The first span of each id, with the spans of a trace side by side. */
function distinctByTrace(spans: IncomingSpan[]): IncomingSpan[] {
  const traces = new Map<string, Map<string, IncomingSpan>>();
  for (const span of spans) {
    const trace = traces.get(span.traceId) ?? new Map<string, IncomingSpan>();
    if (trace.size === 0) traces.set(span.traceId, trace);
    if (!trace.has(span.fact.spanId)) trace.set(span.fact.spanId, span);
  }
  const distinct: IncomingSpan[] = [];
  for (const trace of traces.values()) for (const span of trace.values()) distinct.push(span);
  return distinct;
}

/** One parcel for each run of spans that share a trace. */
async function parcelsOf(projectId: number, spans: IncomingSpan[]): Promise<Parcel[]> {
  const parcels: Parcel[] = [];
  let pausedAt = 0;
  for (let start = 0, end = 1; end <= spans.length; end++) {
    const traceId = spans[start]?.traceId;
    if (traceId === undefined || spans[end]?.traceId === traceId) continue;
    parcels.push(packParcel({ projectId, traceId }, spans.slice(start, end)));
    start = end;
    if (end - pausedAt < SPANS_PER_TURN) continue;
    // Lets a transaction that is under way send its next statement, so the database stays busy.
    await setImmediate();
    pausedAt = end;
  }
  return parcels;
}
