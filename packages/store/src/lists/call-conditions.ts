/** Conditions on a call, which the query names `c`. */
import { cleanText } from "../formats/text.ts";
import { Prisma } from "../generated/client.ts";
import { allOf, type Condition, equals, given } from "./conditions.ts";
import { type Trouble, troubleWord } from "./trouble.ts";
import type { CallFilters } from "./views.ts";

/** In millionths, which is how the histograms round it. */
export const millionths = (completeness: number) => Math.round(Math.min(completeness, 1) * 1e6);

/** The least that rounds to more than `bound`. The planner has statistics only for a bare column. */
const above = (bound: number) =>
  Prisma.sql`${bound < 1 ? `${(millionths(bound) + 0.5) / 1e6}` : "Infinity"}::float8`;

/** `seriesIds` are those that the labels allow, if any was given. */
export function callConditions(filters: CallFilters, seriesIds: bigint[] | undefined): Condition {
  const { outcome, failure, skip, strategy } = filters;
  return allOf(
    given(seriesIds, (ids) => Prisma.sql`c."seriesId" = ANY(${ids.map(String)}::int8[])`),
    equals("c.tool", filters.tool),
    given(outcome, (words) => Prisma.sql`c.outcome = ANY(${words}::text[])`),
    equals('c."fallbackActivated"', filters.fallback),
    equals('c."fallbackServed"', filters.fallbackServed),
    equals("c.stale", filters.stale),
    given(filters.errorGroup, (id) => Prisma.sql`c."errorGroupId" = ${id}`),
    given(filters.minCompleteness, (min) => Prisma.sql`c.completeness >= ${above(min)}`),
    given(filters.maxCompleteness, (max) => Prisma.sql`c.completeness < ${above(max)}`),
    given(failure, (mode) => met(mode, strategy)),
    given(filters.failedAs, (mode) => met(`as ${mode}`, strategy)),
    given(skip, (reason) => met(reason, strategy)),
    atStage(filters),
    // Implied by the rest, and they let the planner use the indexes of those calls.
    ...impliedWords(filters).map((word) => met(word, undefined)),
    impliesTrouble(filters) ? Prisma.sql`c.trouble IS NOT NULL` : undefined,
  );
}

function met(trouble: Trouble, strategy: string | undefined): Prisma.Sql {
  return Prisma.sql`${troubleWord(trouble, strategy && cleanText(strategy))} = ANY(c.trouble)`;
}

function atStage({ strategy, stage, skip }: CallFilters): Condition {
  if (strategy === undefined) {
    if (stage === "served") return Prisma.sql`c."servedBy" IS NOT NULL`;
    return stage === "failed" || stage === "skipped" ? met(stage, undefined) : undefined;
  }
  const served = Prisma.sql`c."servedBy" = ${cleanText(strategy)}`;
  const tried = Prisma.sql`(${met("tried", strategy)} OR (c.trouble IS NULL AND ${served}))`;
  const skipped = met("skipped", strategy);
  const failed = met("failed", strategy);
  const reached = Prisma.sql`(${tried} OR ${skipped})`;
  return { reached, tried, served, failed, skipped }[stage ?? (skip ? "skipped" : "tried")];
}

/** The words without a strategy that come with those asked for. Only such words have indexes. */
function impliedWords({ strategy, stage, failure, failedAs, skip }: CallFilters): Trouble[] {
  const words: (Trouble | undefined)[] = [failedAs, skip && "skipped"];
  if (strategy !== undefined) words.push(failure, skip, stage === "skipped" ? stage : undefined);
  return [...new Set(words)].filter((word) => word !== undefined);
}

function impliesTrouble(filters: CallFilters): boolean {
  const { outcome, fallback, fallbackServed, stale, failure, failedAs, skip, stage } = filters;
  return (
    Boolean(fallback || fallbackServed || stale || failure || failedAs || skip) ||
    (outcome !== undefined && !outcome.includes("ok")) ||
    stage === "failed" ||
    stage === "skipped"
  );
}
