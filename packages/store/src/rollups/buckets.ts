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

export const keyOfBucket = ({ seriesId, tier, minute }: BucketKey) =>
  `${seriesId}/${tier}/${minute}`;

/** Changes to minutes, summed in every tier, on their way to a table. */
export class Buckets {
  readonly #table: BucketTable;
  readonly #byKey = new Map<string, Omit<BucketRow, "tally"> & { sum: Tally }>();

  constructor(table: BucketTable) {
    this.#table = table;
  }

  get size(): number {
    return this.#byKey.size;
  }

  add({ seriesId, projectId, minute }: Omit<Delta, "tally">, change: Tally): void {
    for (const tier of TIERS) {
      const empty = {
        seriesId,
        tier,
        minute: bucketStart(minute, tier),
        projectId,
        sum: new Tally(),
      };
      const key = keyOfBucket(empty);
      const bucket = this.#byKey.get(key) ?? empty;
      bucket.sum.merge(change);
      this.#byKey.set(key, bucket);
    }
  }

  /** Adds the sums to those that are stored. The transaction must hold the compaction lock. */
  async save(
    tx: Prisma.TransactionClient,
    read = (_projectId: number, bytes: Uint8Array) => Tally.read(bytes),
  ): Promise<void> {
    const changed = [...this.#byKey.values()];
    if (changed.length === 0) return;
    const table = Prisma.raw(`"${this.#table}"`);
    // OFFSET 0 keeps this a look-up by key, however stale the planner's statistics are.
    const stored = await tx.$queryRaw<(BucketKey & { tally: Uint8Array })[]>`
      SELECT r.* FROM (${selectRows(bucketKeyColumns, changed)}) AS k
      CROSS JOIN LATERAL (
        SELECT "seriesId", tier, minute, tally FROM ${table}
        WHERE "seriesId" = k."seriesId" AND tier = k.tier AND minute = k.minute
          AND length(tally) < ${LONG_TALLY_BYTES} OFFSET 0) AS r`;
    for (const row of stored) {
      const bucket = this.#byKey.get(keyOfBucket(row));
      bucket?.sum.merge(read(bucket.projectId, row.tally));
    }
    const rows = changed.map(({ seriesId, tier, minute, projectId, sum }) => {
      return { seriesId, tier, minute, projectId, tally: sum.toBytes() };
    });
    await writeTogether(tx, [
      Prisma.sql`${insertRows(this.#table, rowColumns, rows)}
        ON CONFLICT ("seriesId", tier, minute) DO UPDATE SET tally = CASE
          WHEN length(${table}.tally) < ${LONG_TALLY_BYTES} THEN EXCLUDED.tally
          ELSE ${table}.tally || EXCLUDED.tally END`,
    ]);
  }
}

export async function replaceBuckets(
  tx: Prisma.TransactionClient,
  rows: BucketRow[],
): Promise<void> {
  if (rows.length === 0) return;
  await writeTogether(tx, [upsertRows("Rollup", rowColumns, ["seriesId", "tier", "minute"], rows)]);
}
