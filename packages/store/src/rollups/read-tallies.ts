import { cleanText } from "../formats/text.ts";
import { Prisma, type PrismaClient } from "../generated/client.ts";
import { type Columns, selectRows } from "../sql/bulk.ts";
import { encodeArray, int4 } from "../sql/column-types.ts";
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
  const starts = encodeArray(
    int4,
    query.ranges.map((range) => range.from),
  );
  const filters = LABELS.flatMap((label) => {
    const value = query[label];
    return value === undefined ? [] : Prisma.sql`s.${Prisma.raw(label)} = ${cleanText(value)}`;
  });
  filters.push(Prisma.sql`s."projectId" = ${query.projectId} AND s.kind = ${query.kind}`);

  // OFFSET 0 keeps each piece a range scan of the key, however stale the planner's statistics are.
  const rows = await prisma.$queryRaw<{ range: number; name: string; tallies: Uint8Array }[]>`
    SELECT width_bucket(t.minute, ${starts}::int4[]) - 1 AS range,
      ${query.byName ? Prisma.sql`s.name` : Prisma.sql`''::text`} AS name,
      string_agg(t.tally, ''::bytea) AS tallies
    FROM "Series" AS s
    CROSS JOIN (${selectRows(pieceColumns, piecesOf(query.ranges))}) AS p
    CROSS JOIN LATERAL (
      SELECT "seriesId", minute, tally FROM "Rollup"
      WHERE "seriesId" = s."seriesId" AND tier = p.tier AND minute >= p.from AND minute < p.to
      UNION ALL
      SELECT "seriesId", minute, tally FROM "RollupDelta"
      WHERE "seriesId" = s."seriesId" AND minute >= p.from AND minute < p.to
      OFFSET 0) AS t
    WHERE ${Prisma.join(filters, " AND ")}
    GROUP BY 1, 2`;
  return rows.map(({ tallies, ...row }) => ({ ...row, tally: new Tally().mergeBytes(tallies) }));
}
