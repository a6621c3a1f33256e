import { lendBytes } from "../database/lent-bytes.ts";
import { Prisma } from "../generated/client.ts";
import { type Columns, insertRows, selectRows, upsertRows, writeTogether } from "../sql/bulk.ts";
import { bytea, int4, int8 } from "../sql/column-types.ts";
import type { Delta } from "./deltas.ts";
import { Tally } from "./tally.ts";
import { bucketStart, TIERS } from "./tiers.ts";

export type BucketTable = "Rollup" | "Recount";

export interface BucketKey {
  seriesId: bigint;
  tier: number;
  minute: number;
}

export type BucketRow = BucketKey & Delta;

export const bucketKeyColumns: Columns<BucketKey> = { seriesId: int8, tier: int4, minute: int4 };
const rowColumns: Columns<BucketRow> = { ...bucketKeyColumns, projectId: int4, tally: bytea };

/**
 * Only a tally of many thousands of error groups gets this long. Summing it anew for each change
 * would hold up the process, so changes are joined to its end, which means the same.
 */
const LONG_TALLY_BYTES = Prisma.raw(String(2 ** 16));

type Bucket = Omit<BucketRow, "tally"> & { sum: Tally };

/** Changes to minutes, summed in every tier, on their way to a table. */
export class Buckets {
  readonly #table: BucketTable;
  /** By series, then by a number for the tier and start. */
  readonly #bySeries = new Map<bigint, Map<number, Bucket>>();
  #size = 0;

  constructor(table: BucketTable) {
    this.#table = table;
  }

  get size(): number {
    return this.#size;
  }

  add({ seriesId, projectId, minute }: Omit<Delta, "tally">, change: Tally): void {
    const buckets = this.#bySeries.get(seriesId) ?? new Map<number, Bucket>();
    this.#bySeries.set(seriesId, buckets);
    TIERS.forEach((tier, rank) => {
      const start = bucketStart(minute, tier);
      const key = start * TIERS.length + rank;
      let bucket = buckets.get(key);
      if (!bucket) {
        bucket = { seriesId, tier, minute: start, projectId, sum: new Tally() };
        buckets.set(key, bucket);
        this.#size++;
      }
      bucket.sum.merge(change);
    });
  }

  /** Adds the sums to those that are stored. The transaction must hold the compaction lock. */
  async save(
    tx: Prisma.TransactionClient,
    read = (_projectId: number, bytes: Uint8Array) => Tally.read(bytes),
  ): Promise<void> {
    const changed = [...this.#bySeries.values()].flatMap((buckets) => [...buckets.values()]);
    if (changed.length === 0) return;
    const table = Prisma.raw(`"${this.#table}"`);
    const stored = await readStored(tx, table, changed);
    const [fresh, known]: [BucketRow[], BucketRow[]] = [[], []];
    changed.forEach(({ seriesId, tier, minute, projectId, sum }, index) => {
      const bytes = stored.get(index);
      if (bytes) sum.merge(read(projectId, bytes));
      const row = { seriesId, tier, minute, projectId, tally: sum.toBytes() };
      (stored.has(index) ? known : fresh).push(row);
    });
    // A plain insert is much cheaper, and the lock keeps others from adding the same bucket.
    await writeTogether(tx, [
      insertRows(this.#table, rowColumns, fresh),
      Prisma.sql`${insertRows(this.#table, rowColumns, known)}
        ON CONFLICT ("seriesId", tier, minute) DO UPDATE SET tally = CASE
          WHEN length(${table}.tally) < ${LONG_TALLY_BYTES} THEN EXCLUDED.tally
          ELSE ${table}.tally || EXCLUDED.tally END`,
    ]);
  }
}

/** The tallies of the buckets that the table has, by their index in `keys`. A long one is null. */
async function readStored(tx: Prisma.TransactionClient, table: Prisma.Sql, keys: BucketKey[]) {
  const wanted = keys.map(({ seriesId, tier, minute }, index) => ({
    seriesId,
    tier,
    minute,
    index,
  }));
  // OFFSET 0 keeps this a look-up by key, however stale the planner's statistics are.
  const query = Prisma.sql`
    SELECT k.index, r.tally FROM (${selectRows({ ...bucketKeyColumns, index: int4 }, wanted)}) AS k
    CROSS JOIN LATERAL (
      SELECT CASE WHEN length(tally) < ${LONG_TALLY_BYTES} THEN tally END AS tally FROM ${table}
      WHERE "seriesId" = k."seriesId" AND tier = k.tier AND minute = k.minute OFFSET 0) AS r`;
  const rows = await lendBytes(query, (sql) =>
    tx.$queryRaw<{ index: number; tally: Uint8Array | null }[]>(sql),
  );
  return new Map(rows.map(({ index, tally }) => [index, tally]));
}

export async function replaceBuckets(
  tx: Prisma.TransactionClient,
  rows: BucketRow[],
): Promise<void> {
  if (rows.length === 0) return;
  await writeTogether(tx, [upsertRows("Rollup", rowColumns, ["seriesId", "tier", "minute"], rows)]);
}
