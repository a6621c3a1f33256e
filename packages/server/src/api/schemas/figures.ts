import { FAILURE_MODES, OUTCOMES } from "@belay/sdk/conventions";
import type { FilterOptions, ProjectView, Summary, Timeline, ToolsView } from "@belay/store/views";
import { z } from "zod";
import { count, echoedRange, instant } from "./common.ts";

/** Null where there is nothing to measure. */
export const measure = z.number().nullable();
export const latency = z.object({ p50: measure, p95: measure, p99: measure, mean: measure });
export const byFailure = z.record(z.enum([...FAILURE_MODES, "unclassified"]), count);

export const projectList = z.object({
  projects: z.array(
    z.object({
      name: z.string(),
      firstTraceAt: instant.nullable(),
      lastTraceAt: instant.nullable(),
    }),
  ),
}) satisfies z.ZodType<{ projects: ProjectView[] }>;

export const names = z.array(z.string());

export const filterOptions = z.object({
  agents: names,
  environments: names,
  releases: names,
  tools: names,
  toolVersions: names,
  strategies: names,
}) satisfies z.ZodType<FilterOptions>;

export const summary = echoedRange.extend({
  traces: count,
  spans: count,
  errorSpans: count,
  toolCalls: count,
  modelCalls: count,
  inputTokens: count,
  outputTokens: count,
}) satisfies z.ZodType<Summary>;

export const callFigures = z.object({
  calls: count,
  outcomes: z.record(z.enum(OUTCOMES), count),
  failureRate: measure,
  fallbackActivations: count,
  fallbackActivationRate: measure,
  fallbackServed: count,
  fallbackServedRate: measure,
  staleCalls: count,
  completenessReports: count,
  meanCompleteness: measure,
  latencyMs: latency,
  attempts: count,
  attemptFailures: z.record(z.enum(FAILURE_MODES), count),
  unclassifiedFailures: count,
  callsWithFailure: byFailure,
});

export const toolList = echoedRange.extend({
  tools: z.array(callFigures.extend({ name: z.string() })),
  total: callFigures,
}) satisfies z.ZodType<ToolsView>;

export const timeline = echoedRange.extend({
  bucketMs: z.number(),
  buckets: z.array(z.object({ from: instant, to: instant, figures: callFigures.nullable() })),
  total: callFigures,
}) satisfies z.ZodType<Timeline>;
