export type { Drop } from "./drop-report.ts";
export type { TracingOptions } from "./settings.ts";
export type { ExportStats } from "./span-exporter.ts";
export { startTracing, type Tracing } from "./start-tracing.ts";
