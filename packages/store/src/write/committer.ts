import { isDeepStrictEqual } from "node:util";
import type { ActivityFeed } from "../activity/activity-feed.ts";
import type { Prisma, PrismaClient } from "../generated/client.ts";
import type { Limits } from "../limits.ts";
import { Admission } from "../rollups/admission.ts";
import { writeTogether } from "../sql/bulk.ts";
import { blankDraft } from "./blank-draft.ts";
import { removeRepeats, writeCalls } from "./call-rows.ts";
import { KnownTraces } from "./known-traces.ts";
import { keyOf, type Parcel } from "./parcel.ts";
import { postChanges } from "./post-changes.ts";
import { refuseExpired } from "./refuse-expired.ts";
import { firstDayAccepted, NO_TERMS, readTerms, type Terms } from "./terms.ts";
import {
  changeTrace,
  type KnownTrace,
  ledgerOf,
  newTrace,
  type Receipt,
  type TraceChange,
} from "./trace-change.ts";
import { appendChunks, claimTraces, type Draft, updateTraces } from "./trace-rows.ts";

/** Rolls back a write that was prepared under terms that no longer hold. */
class TermsChanged extends Error {}

const hasGrown = ({ additions }: TraceChange) => additions.length > 0;

/** Stores parcels in one transaction, counting each span once. */
export class Committer {
  readonly #prisma: PrismaClient;
  readonly #maxSpans: number;
  readonly #admission: Admission;
  readonly #feed: ActivityFeed;
  readonly #known = new KnownTraces();
  /** As last read. Every transaction checks them, since another process may have changed them. */
  readonly #terms = new Map<number, Terms>();
  readonly #termsOf = (projectId: number) => this.#terms.get(projectId) ?? NO_TERMS;

  constructor(prisma: PrismaClient, limits: Limits, feed: ActivityFeed) {
    this.#feed = feed;
    this.#prisma = prisma;
    this.#maxSpans = limits.spansPerTrace;
    this.#admission = new Admission(limits.seriesPerDay);
  }

  async commit(parcels: Parcel[]): Promise<Map<Parcel, Receipt>> {
    const projectIds = [...new Set(parcels.map((parcel) => parcel.projectId))];
    const sorted = parcels.map((parcel) => ({
      parcel,
      ...refuseExpired(parcel, firstDayAccepted(this.#termsOf(parcel.projectId))),
    }));
    try {
      const receipts = await this.#store(
        projectIds,
        sorted.flatMap(({ rest }) => rest ?? []),
      );
      return new Map(
        sorted.map(({ parcel, rest, refusals }) => {
          const { stored = 0, refusals: more = [] } = (rest && receipts.get(rest)) ?? {};
          return [parcel, { stored, refusals: [...refusals, ...more] }];
        }),
      );
    } catch (error) {
      if (error instanceof TermsChanged) return this.commit(parcels);
      throw error;
    }
  }

  async #store(projectIds: number[], parcels: Parcel[]): Promise<Map<Parcel, Receipt>> {
    const byTrace = new Map<string, [Parcel, ...Parcel[]]>();
    for (const parcel of parcels) {
      const others = byTrace.get(keyOf(parcel));
      if (others) others.push(parcel);
      else byTrace.set(keyOf(parcel), [parcel]);
    }
    const change = (trace: KnownTrace) =>
      changeTrace(trace, byTrace.get(keyOf(trace)) ?? [], this.#maxSpans);

    // A trace is first taken to be new. One that is then needs no read and no second write.
    const drafts: TraceChange[] = [];
    const blanks: Draft[] = [];
    for (const [first] of byTrace.values()) {
      const { rebuildId } = this.#termsOf(first.projectId);
      if (this.#known.has(first)) blanks.push(blankDraft(first, rebuildId));
      else drafts.push(change(newTrace(first, rebuildId)));
    }

    const { changes, admitted } = await this.#prisma.$transaction(async (tx) => {
      const inserted = await claimTraces(tx, [...drafts, ...blanks]);
      await this.#checkTerms(tx, projectIds);
      const existing = [...drafts.filter((draft) => !inserted.has(keyOf(draft))), ...blanks];
      const updates = (await this.#known.load(tx, existing)).map(change);
      const changes = [...drafts.filter((draft) => inserted.has(keyOf(draft))), ...updates];
      const grown = changes.filter(hasGrown);
      if (grown.length === 0) return { changes };

      const ledger = ledgerOf(grown);
      await removeRepeats(tx, grown);
      const admitted = await this.#admission.admit(tx, ledger);
      await writeTogether(tx, [
        appendChunks(grown),
        ...updateTraces(updates.filter(hasGrown)),
        ...writeCalls(grown, ledger, admitted),
        ...postChanges(grown, { ledger, sign: 1, admitted, termsOf: this.#termsOf }),
      ]);
      return { changes, admitted };
    });

    admitted?.remember();
    for (const trace of changes) this.#known.remember(trace);
    this.#feed.publish(changes);
    return new Map(changes.flatMap(({ receipts }) => [...receipts]));
  }

  async #checkTerms(tx: Prisma.TransactionClient, projectIds: number[]): Promise<void> {
    const current = await readTerms(tx, projectIds);
    const changed = projectIds.filter((id) => !isDeepStrictEqual(current(id), this.#termsOf(id)));
    for (const id of changed) this.#terms.set(id, current(id));
    if (changed.length > 0) throw new TermsChanged();
  }
}
