import { cleanText } from "../formats/text.ts";
import { Prisma, type PrismaClient } from "../generated/client.ts";
import { arrayOf, type Columns, selectRows } from "../sql/bulk.ts";
import { int4 } from "../sql/column-types.ts";
import { EACH_DELTA } from "./deltas.ts";
import type { SeriesKind } from "./series.ts";
import { Tally } from "./tally.ts";
import { bucketStart, MINUTES_PER_DAY, type MinuteRange, type Piece, piecesOf } from "./tiers.ts";

const LABELS = ["agent", "environment", "release", "name", "version"] as const;
const pieceColumns: Columns<Piece> = { tier: int4, from: int4, to: int4 };

type Labels = Partial<Record<(typeof LABELS)[number], string>>;
type Label = keyof Labels | "strategy";

export interface TallyQuery extends Labels {
  projectId: number;
  kind: SeriesKind;
  /** In order, and without overlap. */
  ranges: readonly MinuteRange[];
  /** The labels whose values are kept apart. Otherwise all the series that match are summed. */
  by?: Label | Label[];
}

export interface RangeTally {
  /** The index into `ranges`. */
  range: number;
  /** The value of the label `by`, or of several as a JSON array. */
  name: string;
  tally: Tally;
}

/** Reads rollups and pending deltas in one statement, so that compaction cannot come between. */
export async function readTallies(prisma: PrismaClient, query: TallyQuery): Promise<RangeTally[]> {
  const pieces = piecesOf(query.ranges);
  const [first, last] = [pieces[0], pieces.at(-1)];
  if (!first || !last) return [];
  const edges = edgesOf(query.ranges);
  // Most series belong to past releases, so each is looked for only between its first and last days.
  const itsDays = Prisma.sql`
    FROM "Rollup" WHERE "seriesId" = s."seriesId" AND tier = ${MINUTES_PER_DAY}
      AND minute >= ${bucketStart(first.from, MINUTES_PER_DAY)} AND minute < ${last.to}`;
  // OFFSET 0 keeps each piece a range scan of the key, however stale the planner's statistics are.
  // For the same reason the join is FULL, which cannot be planned as a loop within a loop,
  // and IS TRUE makes IN a look-up in a hash.
  const rows = await prisma.$queryRaw<{ range: number; name: string; tallies: Uint8Array }[]>`
    WITH series AS MATERIALIZED (
      SELECT "seriesId", ${Prisma.raw(nameOf(query.by))} AS name
      FROM "Series" WHERE ${matchingSeries(query)}),
    active AS MATERIALIZED (
      SELECT s.*, earliest.minute AS since,
        (SELECT minute ${itsDays} ORDER BY minute DESC LIMIT 1) + ${MINUTES_PER_DAY} AS until
      FROM series AS s
      CROSS JOIN LATERAL (SELECT minute ${itsDays} ORDER BY minute LIMIT 1) AS earliest),
    pieces AS MATERIALIZED (${selectRows(pieceColumns, pieces)}),
    pending AS MATERIALIZED (
      SELECT * FROM (
        SELECT ${EACH_DELTA} FROM "RollupDelta"
        WHERE "projectId" = ${query.projectId} AND EXISTS (SELECT FROM series)) AS delta
      WHERE "seriesId" IN (SELECT "seriesId" FROM series) IS TRUE)
    SELECT width_bucket(minute, ${edges}) / 2 AS range, name,
      string_agg(tally, ''::bytea) AS tallies
    FROM (
      SELECT name, minute, tally FROM active AS s
      JOIN pieces AS p ON p.from < s.until AND p.to > s.since
      CROSS JOIN LATERAL (
        SELECT minute, tally FROM "Rollup"
        WHERE "seriesId" = s."seriesId" AND tier = p.tier AND minute >= p.from AND minute < p.to
        OFFSET 0) AS r
      UNION ALL
      (SELECT name, minute, tally FROM pending FULL JOIN series USING ("seriesId") OFFSET 0)) AS t
    WHERE name IS NOT NULL AND width_bucket(minute, ${edges}) % 2 = 1
    GROUP BY 1, 2`;
  // In order, so that no tie and no sum of fractions depends on the plan.
  return rows
    .sort((a, b) => a.range - b.range || (a.name < b.name ? -1 : 1))
    .map(({ range, name, tallies }) => ({ range, name, tally: Tally.read(tallies) }));
}

function nameOf(by: TallyQuery["by"]): string {
  return Array.isArray(by) ? `json_build_array(${by.join(", ")})::text` : (by ?? "''::text");
}

/** For `width_bucket`: a minute is in a range if it falls after an odd number of these. */
export function edgesOf(ranges: readonly MinuteRange[]): Prisma.Sql {
  return arrayOf(
    int4,
    ranges.flatMap(({ from, to }) => [from, to]),
  );
}

/** A condition on "Series". */
export function matchingSeries(query: Omit<TallyQuery, "ranges">): Prisma.Sql {
  return Prisma.sql`
    "projectId" = ${query.projectId} AND kind = ${query.kind} AND ${matchingLabels(query)}`;
}

/** A condition on a table that has a column for each label that is given. */
export function matchingLabels(labels: Labels): Prisma.Sql {
  const conditions = LABELS.flatMap((label) => {
    const value = labels[label];
    return value === undefined ? [] : Prisma.sql`${Prisma.raw(label)} = ${cleanText(value)}`;
  });
  return Prisma.join([Prisma.sql`true`, ...conditions], " AND ");
}
