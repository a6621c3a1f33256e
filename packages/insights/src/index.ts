export type { Evidence, Finding, Metric, Review } from "./review/schema.ts";
