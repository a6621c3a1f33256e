/** Fetches stored tallies as one value. Grouping them in SQL would take as long as finding them. */
import { Prisma, type PrismaClient } from "../generated/client.ts";
import { arrayOf } from "../sql/bulk.ts";
import { int4 } from "../sql/column-types.ts";
import type { Cover } from "./cover.ts";
import { EACH_DELTA } from "./deltas.ts";
import { type Frame, frameOf, framesIn } from "./frames.ts";
import { bucketStart, MINUTES_PER_DAY, type MinuteRange } from "./tiers.ts";

/** In the place of a tier, for changes to single minutes that are not yet compacted. */
export const PENDING = 0;

export interface BucketQuery {
  projectId: number;
  /** A condition on "Series". */
  series: Prisma.Sql;
  /** Columns of "Series". */
  labels: string[];
  covers: Cover[];
}

export interface Found {
  bytes: Uint8Array;
  frames: Frame[];
}

/** Reads rollups and pending deltas in one statement, so that compaction cannot come between. */
export async function readBuckets(prisma: PrismaClient, query: BucketQuery): Promise<Found> {
  const { projectId, series, labels, covers } = query;
  const asked = edgesOfUnion(covers.flatMap(({ ranges }) => ranges));
  const [from, to] = [asked[0], asked.at(-1)];
  if (from === undefined || to === undefined) return { bytes: new Uint8Array(), frames: [] };
  const days = edgesOfUnion(covers.flatMap(({ days }) => days));
  const finer = [...startsByTier(covers)];
  const lists = finer.map(
    ([tier, starts]) => Prisma.sql`, ${arrayOf(int4, starts)} AS ${listOf(tier)}`,
  );
  const ofEachSeries = [Prisma.sql`coalesce(frame, '')`, ...finer.map(([tier]) => finerOf(tier))];

  // Three things fix the plan, however stale the statistics are:
  // - An aggregate for each series is a scan of the key.
  // - A FULL join cannot be a loop within a loop.
  // - IS TRUE makes IN a look-up in a hash.
  // The series are sorted by release, since a release's rollups share their pages.
  const [row] = await prisma.$queryRaw<{ frames: Uint8Array }[]>`
    WITH series AS MATERIALIZED (
      SELECT "seriesId", array_send(ARRAY[${Prisma.raw(labels.join(", "))}]::text[]) AS labels
      FROM "Series" WHERE ${series} ORDER BY release COLLATE "C"),
    wanted AS MATERIALIZED (SELECT ${arrayOf(int4, days)} AS days ${Prisma.join([Prisma.empty, ...lists], " ")}),
    pending AS MATERIALIZED (
      SELECT * FROM (
        SELECT ${EACH_DELTA} FROM "RollupDelta"
        WHERE "projectId" = ${projectId} AND EXISTS (SELECT FROM series)) AS delta
      WHERE "seriesId" IN (SELECT "seriesId" FROM series) IS TRUE)
    SELECT coalesce(string_agg(frames, ''), '') AS frames FROM (
      SELECT ${Prisma.join(ofEachSeries, " || ")} AS frames
      FROM wanted CROSS JOIN series AS s CROSS JOIN LATERAL (
        SELECT min(minute) AS since, max(minute) + ${DAY} AS until,
          ${frameOf(MINUTES_PER_DAY, "FILTER (WHERE width_bucket(minute, days) % 2 = 1)")} AS frame
        FROM "Rollup" WHERE "seriesId" = s."seriesId" AND tier = ${DAY}
          AND minute >= ${bucketStart(from, MINUTES_PER_DAY)} AND minute < ${to}) AS its_days
      WHERE since IS NOT NULL
      UNION ALL
      SELECT ${frameOf(PENDING)}
      FROM (SELECT * FROM pending FULL JOIN series USING ("seriesId") OFFSET 0) AS s
      WHERE labels IS NOT NULL AND width_bucket(minute, ${arrayOf(int4, asked)}) % 2 = 1
      GROUP BY labels) AS found`;
  const bytes = row?.frames ?? new Uint8Array();
  return { bytes, frames: framesIn(bytes) };
}

const DAY = Prisma.raw(String(MINUTES_PER_DAY));
const listOf = (tier: number) => Prisma.raw(`starts_${tier}`);

/** Most series belong to past releases, so each is looked for only between its first and last days. */
function finerOf(tier: number): Prisma.Sql {
  const list = listOf(tier);
  const first = Prisma.sql`width_bucket(since - 1, ${list}) + 1`;
  const last = Prisma.sql`width_bucket(until - 1, ${list})`;
  return Prisma.sql`coalesce(CASE WHEN ${first} <= ${last} THEN (
    SELECT ${frameOf(tier)} FROM "Rollup"
    WHERE "seriesId" = s."seriesId" AND tier = ${Prisma.raw(String(tier))}
      AND minute = ANY (${list}[${first} : ${last}])) END, '')`;
}

function startsByTier(covers: Cover[]): Map<number, number[]> {
  const byTier = new Map<number, number[]>();
  for (const [tier, uses] of covers.flatMap(({ finer }) => [...finer])) {
    const starts = new Set([...(byTier.get(tier) ?? []), ...uses.keys()]);
    byTier.set(
      tier,
      [...starts].sort((a, b) => a - b),
    );
  }
  return byTier;
}

/** For `width_bucket`: a minute is in one of the ranges if it falls after an odd number of these. */
function edgesOfUnion(ranges: MinuteRange[]): number[] {
  const edges: number[] = [];
  for (const { from, to } of ranges.sort((a, b) => a.from - b.from)) {
    const end = edges.at(-1) ?? -Infinity;
    if (from > end) edges.push(from, to);
    else edges[edges.length - 1] = Math.max(end, to);
  }
  return edges;
}
