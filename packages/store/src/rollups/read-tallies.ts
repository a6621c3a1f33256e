import { PbfReader } from "pbf";
import { cleanText } from "../formats/text.ts";
import { Prisma, type PrismaClient } from "../generated/client.ts";
import { arrayOf } from "../sql/bulk.ts";
import { text } from "../sql/column-types.ts";
import { type Asks, together } from "../sql/together.ts";
import { Cover, NO_RANGE } from "./cover.ts";
import type { Frame } from "./frames.ts";
import { PENDING, readBuckets } from "./read-buckets.ts";
import type { SeriesKind } from "./series.ts";
import { MINUTES_PER_DAY, type MinuteRange } from "./tiers.ts";
import { Adder, type Totals } from "./totals.ts";

const LABELS = ["agent", "environment", "release", "name", "version"] as const;

type Labels = Partial<Record<(typeof LABELS)[number], string>>;
type Label = keyof Labels | "strategy";

export interface TallyQuery extends Labels {
  projectId: number;
  kind: SeriesKind;
  /** In order, and without overlap. */
  ranges: readonly MinuteRange[];
  /** The labels whose values are kept apart. Otherwise all the series that match are summed. */
  by?: Label | Label[];
  /** The values of `by` that are wanted, if not all. */
  only?: string[][];
}

export interface RangeTally {
  /** The index into `ranges`. */
  range: number;
  /** The value of the label `by`, or of several as a JSON array. */
  name: string;
  /** Beside `by`. */
  labels: string[];
  tally: Totals;
}

const readShared = together(
  async (prisma, asks: Asks<{ query: TallyQuery; by: Label[]; cover: Cover }>) => {
    const [{ query }] = asks;
    const labels = [...new Set(asks.flatMap(({ by }) => by))];
    const found = await readBuckets(prisma, {
      projectId: query.projectId,
      series: matchingSeries(query),
      labels,
      covers: asks.map(({ cover }) => cover),
    });
    return { ...found, labels };
  },
);

/**
 * Those that are not empty, by range and then name. Reads of the same series that are asked for at
 * once share a statement.
 */
export async function readTallies(prisma: PrismaClient, query: TallyQuery): Promise<RangeTally[]> {
  const by = [query.by ?? []].flat();
  const cover = new Cover(query.ranges);
  const key = JSON.stringify([
    query.projectId,
    query.kind,
    valuesOf(query),
    query.only && [by, query.only],
  ]);
  const found = await readShared(prisma, key, { query, by, cover });

  const places = by.map((label) => found.labels.indexOf(label));
  const groups = new Map<string, { labels: string[]; terms: Terms[] }>();
  for (const frame of found.frames) {
    const labels = places.map((place) => frame.labels[place] ?? "");
    const name = labels.length > 1 ? JSON.stringify(labels) : (labels[0] ?? "");
    const group = groups.get(name) ?? { labels, terms: [] };
    groups.set(name, group);
    addTerms(group.terms, frame, cover);
  }

  const pbf = new PbfReader(found.bytes);
  // In order, so that no tie and no sum of fractions depends on the plan.
  const sorted = [...groups].sort(([a], [b]) => (a < b ? -1 : 1));
  const rows: RangeTally[] = [];
  for (let range = 0; range < query.ranges.length; range++) {
    for (const [name, { labels, terms }] of sorted) {
      const own = terms[range];
      const tally = own && sumOf(own, pbf);
      if (tally && !tally.isEmpty) rows.push({ range, name, labels, tally });
    }
  }
  return rows;
}

/** For each stored tally of one sum, three numbers: where it starts, where it ends, and its sign. */
type Terms = number[];

function addTerms(byRange: Terms[], { tier, minutes, starts, ends }: Frame, cover: Cover): void {
  const uses = cover.finer.get(tier);
  const add = (range: number, index: number, sign: number) => {
    if (range === NO_RANGE) return;
    byRange[range] ??= [];
    byRange[range].push(starts[index] ?? 0, ends[index] ?? 0, sign);
  };
  minutes.forEach((minute, index) => {
    if (tier === MINUTES_PER_DAY) add(cover.takerOf(minute), index, 1);
    else if (tier === PENDING) add(cover.rangeAt(minute), index, 1);
    else {
      const use = uses?.get(minute);
      add(use?.plus ?? NO_RANGE, index, 1);
      add(use?.minus ?? NO_RANGE, index, -1);
    }
  });
}

function sumOf(terms: Terms, pbf: PbfReader): Totals {
  const adder = new Adder();
  for (let at = 0; at < terms.length; at += 3) {
    pbf.pos = terms[at] ?? 0;
    adder.addStored(pbf, terms[at + 1] ?? 0, terms[at + 2] ?? 0);
  }
  return adder.finish();
}

/** A condition on "Series". */
export function matchingSeries(query: Omit<TallyQuery, "ranges">): Prisma.Sql {
  return Prisma.sql`"projectId" = ${query.projectId} AND kind = ${query.kind}
    AND ${matchingLabels(query)} AND ${matchingOnly(query)}`;
}

function matchingOnly({ by, only }: Pick<TallyQuery, "by" | "only">): Prisma.Sql {
  if (!by || !only) return Prisma.sql`true`;
  const labels = [by].flat();
  const columns = labels.map((_, place) => {
    const values = only.map((wanted) => cleanText(wanted[place] ?? ""));
    return Prisma.sql`unnest(${arrayOf(text, values)})`;
  });
  return Prisma.sql`(${Prisma.raw(labels.join(", "))}) IN (SELECT ${Prisma.join(columns)}) IS TRUE`;
}

export const valuesOf = (labels: Labels) => LABELS.map((label) => labels[label]);

/** A condition on a table that has a column for each label that is given. */
export function matchingLabels(labels: Labels): Prisma.Sql {
  const conditions = LABELS.flatMap((label) => {
    const value = labels[label];
    return value === undefined ? [] : Prisma.sql`${Prisma.raw(label)} = ${cleanText(value)}`;
  });
  return Prisma.join([Prisma.sql`true`, ...conditions], " AND ");
}
