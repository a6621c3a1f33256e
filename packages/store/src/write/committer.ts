import { randomInt } from "node:crypto";
import type { ActivityFeed } from "../activity/activity-feed.ts";
import type { PrismaClient } from "../generated/client.ts";
import type { Limits } from "../limits.ts";
import { Admission } from "../rollups/admission.ts";
import { appendDeltas } from "../rollups/deltas.ts";
import { writeTogether } from "../sql/bulk.ts";
import { SpanTree } from "../traces/span-tree.ts";
import { removeRepeats, writeCalls } from "./call-rows.ts";
import { KnownTraces } from "./known-traces.ts";
import { keyOf, type Parcel } from "./parcel.ts";
import { changeTrace, type KnownTrace, ledgerOf, type Receipt } from "./trace-change.ts";
import { appendChunks, claimTraces, updateTraces } from "./trace-rows.ts";

/** Stores parcels in one transaction, counting each span once. */
export class Committer {
  readonly #prisma: PrismaClient;
  readonly #maxSpans: number;
  readonly #admission: Admission;
  readonly #feed: ActivityFeed;
  readonly #known = new KnownTraces();

  constructor(prisma: PrismaClient, limits: Limits, feed: ActivityFeed) {
    this.#feed = feed;
    this.#prisma = prisma;
    this.#maxSpans = limits.spansPerTrace;
    this.#admission = new Admission(limits.seriesPerDay);
  }

  async commit(parcels: Parcel[]): Promise<Map<Parcel, Receipt>> {
    const byTrace = new Map<string, [Parcel, ...Parcel[]]>();
    for (const parcel of parcels) {
      const others = byTrace.get(keyOf(parcel));
      if (others) others.push(parcel);
      else byTrace.set(keyOf(parcel), [parcel]);
    }
    const change = (trace: KnownTrace) =>
      changeTrace(trace, byTrace.get(keyOf(trace)) ?? [], this.#maxSpans);

    // Each trace is first taken to be new. One that is then needs no read and no second write.
    const drafts = [...byTrace.values()].map(([{ projectId, traceId }]) =>
      change({ projectId, traceId, incarnation: randomInt(1, 2 ** 31), tree: new SpanTree() }),
    );

    const { changes, admitted } = await this.#prisma.$transaction(async (tx) => {
      const inserted = await claimTraces(tx, drafts);
      const existing = drafts.filter((draft) => !inserted.has(keyOf(draft)));
      const changes = [
        ...drafts.filter((draft) => inserted.has(keyOf(draft))),
        ...(await this.#known.load(tx, existing)).map(change),
      ];
      const grown = changes.filter(({ additions }) => additions.length > 0);
      if (grown.length === 0) return { changes };

      const ledger = ledgerOf(grown);
      await removeRepeats(tx, grown);
      const admitted = await this.#admission.admit(tx, ledger);
      await writeTogether(tx, [
        appendChunks(grown),
        ...updateTraces(grown),
        ...writeCalls(grown, ledger, admitted),
        ...appendDeltas(ledger, admitted),
      ]);
      return { changes, admitted };
    });

    admitted?.remember();
    for (const trace of changes) this.#known.remember(trace);
    this.#feed.publish(changes);
    return new Map(changes.flatMap(({ receipts }) => [...receipts]));
  }
}
