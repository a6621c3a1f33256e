import { hash } from "node:crypto";
import { LRUCache } from "lru-cache";

/**
 * `trace` holds the totals of all spans. `attempt` is one strategy of a tool, and `failover` is one
 * of a model. In a series of the kind `error`, each slot is the id of one of a tool's error groups
 * and counts its calls, so that unruly messages cannot use up a day's series. `calls` is the
 * sum of every tool's `call`, so that a chart of them all reads few rows.
 */
const KINDS = ["trace", "run", "model", "calls", "call", "attempt", "failover", "error"] as const;
export type SeriesKind = (typeof KINDS)[number];

export interface Series {
  projectId: number;
  kind: SeriesKind;
  agent: string;
  environment: string;
  release: string;
  /** The tool or the model. */
  name: string;
  version: string;
  strategy: string;
}

/** Labels have been cleaned, so none holds the NUL that parts them. */
function seriesKey(series: Series): string {
  const { projectId, kind, agent, environment, release, name, version, strategy } = series;
  return `${projectId}\0${kind}\0${agent}\0${environment}\0${release}\0${name}\0${version}\0${strategy}`;
}

function isSameSeries(a: Series, b: Series): boolean {
  return (
    a.name === b.name &&
    a.strategy === b.strategy &&
    a.agent === b.agent &&
    a.version === b.version &&
    a.environment === b.environment &&
    a.release === b.release &&
    a.kind === b.kind &&
    a.projectId === b.projectId
  );
}

export interface KnownSeries {
  series: Series;
  key: string;
  /** A hash, so that every process knows it without asking the database. */
  seriesId: bigint;
}

const MAX_CACHED = 10_000;
const MAX_OF_ONE_NAME = 32;

const byKey = new LRUCache<string, KnownSeries, Series>({
  max: MAX_CACHED,
  memoMethod: (key, _stale, { context }) => ({
    series: context,
    key,
    seriesId: hash("sha256", key, "buffer").readBigInt64BE(),
  }),
});
/** Comparing the labels of a few series is several times quicker than making a key. */
const byName = new Map<string, KnownSeries[]>();
let misses = 0;

export function knownSeries(series: Series): KnownSeries {
  const name = series.name || series.agent;
  const namesakes = byName.get(name) ?? [];
  for (const known of namesakes) if (isSameSeries(known.series, series)) return known;

  const known = byKey.memo(seriesKey(series), { context: series });
  if (++misses % MAX_CACHED === 0) byName.clear();
  byName.set(name, [known, ...namesakes.slice(0, MAX_OF_ONE_NAME - 1)]);
  return known;
}

export const seriesIdOf = (series: Series) => knownSeries(series).seriesId;

const OTHER = "other";

/** Where a series is counted on a day that had no room for it. */
export function overflowOf({ projectId, kind }: Pick<Series, "projectId" | "kind">): Series {
  return {
    projectId,
    kind,
    agent: OTHER,
    environment: OTHER,
    release: OTHER,
    name: OTHER,
    version: OTHER,
    strategy: OTHER,
  };
}

export const overflowIdsOf = (projectId: number) =>
  KINDS.map((kind) => seriesIdOf(overflowOf({ projectId, kind })));
