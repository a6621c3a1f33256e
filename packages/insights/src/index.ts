export { progressOf, subjectOf } from "./meeting/progress.ts";
export * from "./meeting/schema.ts";
export * from "./meeting/wording.ts";
export { pathOf } from "./review/evidence.ts";
export {
  type PeriodQuery,
  type Periods,
  periodsOf,
  type Range,
  weekAt,
  weekNamed,
} from "./review/periods.ts";
export type { Evidence, Finding, Metric, Review } from "./review/schema.ts";
export { HANDOFF_AGES } from "./review/sections/handoffs.ts";
export type * from "./review/source.ts";
export { NO_SUMS, type Sums } from "./review/sums.ts";
export { formatMetric, METRIC_NAMES } from "./review/wording.ts";
export { writeReview } from "./review/write-review.ts";
export type { Histogram } from "./statistics/histogram.ts";
