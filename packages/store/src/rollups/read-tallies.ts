import { cleanText } from "../formats/text.ts";
import { Prisma, type PrismaClient } from "../generated/client.ts";
import { arrayOf, type Columns, selectRows } from "../sql/bulk.ts";
import { int4 } from "../sql/column-types.ts";
import { EACH_DELTA } from "./deltas.ts";
import type { SeriesKind } from "./series.ts";
import { Tally } from "./tally.ts";
import { type MinuteRange, type Piece, piecesOf } from "./tiers.ts";

const LABELS = ["agent", "environment", "release", "name"] as const;
const pieceColumns: Columns<Piece> = { tier: int4, from: int4, to: int4 };

export interface TallyQuery extends Partial<Record<(typeof LABELS)[number], string>> {
  projectId: number;
  kind: SeriesKind;
  /** In order, and without overlap. */
  ranges: readonly MinuteRange[];
  /** Keeps tools or models apart. Otherwise all the series that match are summed. */
  byName?: boolean;
}

export interface RangeTally {
  /** The index into `ranges`. */
  range: number;
  name: string;
  tally: Tally;
}

/** Reads rollups and pending deltas in one statement, so that compaction cannot come between. */
export async function readTallies(prisma: PrismaClient, query: TallyQuery): Promise<RangeTally[]> {
  // A minute is in a range if it falls after an odd number of these.
  const edges = arrayOf(
    int4,
    query.ranges.flatMap(({ from, to }) => [from, to]),
  );
  const filters = LABELS.flatMap((label) => {
    const value = query[label];
    return value === undefined ? [] : Prisma.sql`s.${Prisma.raw(label)} = ${cleanText(value)}`;
  });
  filters.push(Prisma.sql`s."projectId" = ${query.projectId} AND s.kind = ${query.kind}`);

  // OFFSET 0 keeps each piece a range scan of the key, however stale the planner's statistics are.
  // For the same reason the join is FULL, which cannot be planned as a loop within a loop.
  const rows = await prisma.$queryRaw<{ range: number; name: string; tallies: Uint8Array }[]>`
    WITH series AS MATERIALIZED (
      SELECT "seriesId", ${query.byName ? Prisma.sql`s.name` : Prisma.sql`''::text`} AS name
      FROM "Series" AS s WHERE ${Prisma.join(filters, " AND ")}),
    pending AS MATERIALIZED (
      SELECT ${EACH_DELTA} FROM "RollupDelta" WHERE "projectId" = ${query.projectId})
    SELECT width_bucket(minute, ${edges}) / 2 AS range, name,
      string_agg(tally, ''::bytea) AS tallies
    FROM (
      SELECT name, minute, tally FROM series AS s
      CROSS JOIN (${selectRows(pieceColumns, piecesOf(query.ranges))}) AS p
      CROSS JOIN LATERAL (
        SELECT minute, tally FROM "Rollup"
        WHERE "seriesId" = s."seriesId" AND tier = p.tier AND minute >= p.from AND minute < p.to
        OFFSET 0) AS r
      UNION ALL
      (SELECT name, minute, tally FROM pending FULL JOIN series USING ("seriesId") OFFSET 0)) AS t
    WHERE name IS NOT NULL AND width_bucket(minute, ${edges}) % 2 = 1
    GROUP BY 1, 2`;
  return rows.map(({ tallies, ...row }) => ({ ...row, tally: new Tally().mergeBytes(tallies) }));
}
