export const LIMITS = {
  /** Further spans are refused. This bounds what any one write can cost. */
  spansPerTrace: 100_000,
  /** In a project's UTC day. Further series are counted as "other". */
  seriesPerDay: 10_000,
  /** Spans and bytes that wait to be written. Past either, a write is told to come back later. */
  queuedSpans: 200_000,
  queuedBytes: 128 * 2 ** 20,
};

export type Limits = typeof LIMITS;
