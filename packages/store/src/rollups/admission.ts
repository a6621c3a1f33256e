import { LRUCache } from "lru-cache";
import { lendBytes } from "../database/lent-bytes.ts";
import { Prisma } from "../generated/client.ts";
import { type Columns, insertRows, selectRows, writeTogether } from "../sql/bulk.ts";
import { int4, int8, text } from "../sql/column-types.ts";
import { lock } from "../sql/locks.ts";
import type { Account, Ledger } from "./ledger.ts";
import { overflowOf, type Series, seriesIdOf } from "./series.ts";
import { dayOf } from "./tiers.ts";

const MAX_CACHED_SERIES = 200_000;

interface Day {
  projectId: number;
  day: number;
}

const dayColumns: Columns<Day> = { projectId: int4, day: int4 };
export const seriesColumns: Columns<Series & { seriesId: bigint }> = {
  seriesId: int8,
  projectId: int4,
  kind: text,
  agent: text,
  environment: text,
  release: text,
  name: text,
  version: text,
  strategy: text,
};

const keyOf = (projectId: number, day: number) => `${projectId}/${day}`;

export interface Admitted {
  /** The series that counts the account's minute: its own, or "other". */
  seriesIdAt(account: Account, minute: number): bigint;
  /** Call once the transaction has committed. */
  remember(): void;
}

/**
 * Decides which series a project's day has room for. A day only ever fills, so a decision is final:
 * it can be cached, and a later correction lands where the original figure did.
 */
export class Admission {
  readonly #limit: number;
  readonly #known = new LRUCache<string, Set<bigint>>({
    maxSize: MAX_CACHED_SERIES,
    sizeCalculation: (admitted) => admitted.size + 1,
  });

  constructor(limit: number) {
    this.#limit = limit;
  }

  /** Takes a lock, so it must come after the transaction has locked all of its traces. */
  async admit(tx: Prisma.TransactionClient, ledger: Ledger): Promise<Admitted> {
    const days = new Map<string, Set<bigint>>();
    const undecided: (Day & Pick<Account, "series" | "seriesId">)[] = [];
    for (const { series, seriesId, minutes } of ledger.accounts()) {
      const { projectId } = series;
      for (const day of new Set([...minutes.keys()].map(dayOf))) {
        const key = keyOf(projectId, day);
        const admitted = days.get(key) ?? this.#known.get(key) ?? new Set();
        days.set(key, admitted);
        if (!admitted.has(seriesId)) undecided.push({ projectId, day, series, seriesId });
      }
    }

    const isFull = ({ projectId, day }: Day) =>
      (days.get(keyOf(projectId, day))?.size ?? 0) >= this.#limit;
    const open = undecided.filter((wanted) => !isFull(wanted));
    if (undecided.length > 0) await lock(tx, "seriesAdmission");
    await catchUp(tx, days, open);

    const newcomers: typeof undecided = [];
    const needed = new Map<bigint, Series>();
    for (const wanted of undecided) {
      const admitted = days.get(keyOf(wanted.projectId, wanted.day));
      if (admitted?.has(wanted.seriesId)) continue;
      if (isFull(wanted)) {
        const other = overflowOf(wanted.series);
        needed.set(seriesIdOf(other), other);
      } else {
        admitted?.add(wanted.seriesId);
        newcomers.push(wanted);
        needed.set(wanted.seriesId, wanted.series);
      }
    }
    if (needed.size > 0) {
      const rows = [...needed].map(([seriesId, series]) => Object.assign({ seriesId }, series));
      await writeTogether(tx, [
        insertRows("SeriesDay", { ...dayColumns, seriesId: int8 }, newcomers),
        Prisma.sql`${insertRows("Series", seriesColumns, rows)} ON CONFLICT DO NOTHING`,
      ]);
    }

    return {
      seriesIdAt: ({ series, seriesId }, minute) =>
        days.get(keyOf(series.projectId, dayOf(minute)))?.has(seriesId)
          ? seriesId
          : seriesIdOf(overflowOf(series)),
      remember: () => {
        for (const [key, admitted] of days) this.#known.set(key, admitted);
      },
    };
  }
}

/**
 * Gives the wanted days fresh sets, so that a transaction that fails leaves the cache as it was. A
 * day is read only if it has another number of series than is known, since it may have thousands.
 */
async function catchUp(
  tx: Prisma.TransactionClient,
  days: Map<string, Set<bigint>>,
  wanted: Day[],
): Promise<void> {
  const copied = new Map<string, Day & { size: number }>();
  for (const { projectId, day } of wanted) {
    const key = keyOf(projectId, day);
    if (copied.has(key)) continue;
    const copy = new Set(days.get(key));
    days.set(key, copy);
    copied.set(key, { projectId, day, size: copy.size });
  }
  if (copied.size === 0) return;
  const query = Prisma.sql`
    SELECT w."projectId", w.day, found."seriesIds"
    FROM (${selectRows({ ...dayColumns, size: int4 }, [...copied.values()])}) AS w
    CROSS JOIN LATERAL (
      SELECT coalesce(array_agg("seriesId"), '{}') AS "seriesIds" FROM "SeriesDay"
      WHERE "projectId" = w."projectId" AND day = w.day HAVING count(*) <> w.size) AS found`;
  const rows = await lendBytes(query, (sql) =>
    tx.$queryRaw<(Day & { seriesIds: bigint[] })[]>(sql),
  );
  for (const row of rows) days.set(keyOf(row.projectId, row.day), new Set(row.seriesIds));
}
