export const LIMITS = {
  /** Further spans are refused. This bounds what any one write can cost. */
  spansPerTrace: 100_000,
  /** In a project's UTC day. Further series are counted as "other". */
  seriesPerDay: 10_000,
  /** Spans and bytes that wait to be written. Past either, a write is told to come back later. */
  queuedSpans: 200_000,
  queuedBytes: 128 * 2 ** 20,
  /** Exchanges that wait for one project's journal. */
  queuedExchanges: 2000,
  /** Any sender may name a new one. Processes that race can pass this by a few. */
  projects: 1000,
  policiesPerProject: 10_000,
  /** About the memory that a trace's spans may take when it is opened. Later ones lose details. */
  openedTraceBytes: 256 * 2 ** 20,
};

export type Limits = typeof LIMITS;
