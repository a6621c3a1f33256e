import { Prisma } from "../generated/client.ts";
import { type Columns, selectRows, upsertRows, writeTogether } from "../sql/bulk.ts";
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
    // OFFSET 0 keeps this a look-up by key, however stale the planner's statistics are.
    const stored = await tx.$queryRaw<(BucketKey & { tally: Uint8Array })[]>`
      SELECT r.* FROM (${selectRows(bucketKeyColumns, changed)}) AS k
      CROSS JOIN LATERAL (
        SELECT "seriesId", tier, minute, tally FROM ${Prisma.raw(`"${this.#table}"`)}
        WHERE "seriesId" = k."seriesId" AND tier = k.tier AND minute = k.minute OFFSET 0) AS r`;
    for (const row of stored) {
      const bucket = this.#byKey.get(keyOfBucket(row));
      bucket?.sum.merge(read(bucket.projectId, row.tally));
    }
    const rows = changed.map(({ seriesId, tier, minute, projectId, sum }) => {
      return { seriesId, tier, minute, projectId, tally: sum.toBytes() };
    });
    await putBuckets(tx, this.#table, rows);
  }
}

export async function putBuckets(
  tx: Prisma.TransactionClient,
  table: BucketTable,
  rows: BucketRow[],
): Promise<void> {
  if (rows.length === 0) return;
  await writeTogether(tx, [upsertRows(table, rowColumns, ["seriesId", "tier", "minute"], rows)]);
}
