import { OUTCOMES, RUN_OUTCOMES, SKIP_REASONS } from "@belay/sdk/conventions";
import type { AgentsView, AgentView, ErrorGroups, ToolTrends, ToolView } from "@belay/store/views";
import { z } from "zod";
import { count, echoedRange, instant, textOrNull } from "./common.ts";
import { byFailure, callFigures, latency, measure, names } from "./figures.ts";

const name = z.string();
const counts = z.array(count);
const measures = z.array(measure);
const period = z.object({ from: instant, to: instant });
const trends = echoedRange.extend({
  periods: z.array(period).describe("At most 30, cut in UTC. Each trend has a value for each."),
});
const bins = z.array(z.object({ above: measure, upTo: z.number(), count }));

export const toolTrends = trends.extend({
  tools: z.array(
    z.object({
      name,
      calls: counts,
      failureRate: measures,
      fallbackActivationRate: measures,
      p95Ms: measures,
    }),
  ),
}) satisfies z.ZodType<ToolTrends>;

const strategy = z.object({
  name,
  reached: count,
  served: count,
  failed: byFailure.describe("Calls that it did not serve, by how its last attempt failed."),
  skipped: z.record(z.enum(SKIP_REASONS), count),
  callsWithFailure: byFailure,
  trend: z.object({ reached: counts, circuitOpen: counts }),
  attempts: count,
  hedges: count,
  meanCompleteness: measure,
  completeness: bins.describe("Of attempts."),
  latencyMs: latency,
  latency: bins.describe("Of attempts, in milliseconds."),
  timeoutMs: measure,
  breaker: z.object({ state: z.enum(["open", "closed"]), at: instant }).nullable(),
});

export const toolDetail = trends.extend({
  name,
  strategies: z.array(strategy),
  versions: z.array(callFigures.extend({ version: z.string() })),
  policy: textOrNull,
}) satisfies z.ZodType<ToolView>;

export const errorGroups = trends.extend({
  groups: z.array(
    z.object({
      id: z.int(),
      message: z.string(),
      tools: names,
      calls: count,
      firstSeenAt: instant,
      trend: counts,
      examples: z.array(
        z.object({
          traceId: z.string(),
          spanId: z.string(),
          tool: name,
          startedAt: instant,
          outcome: z.enum(OUTCOMES),
        }),
      ),
    }),
  ),
  totalGroups: count,
}) satisfies z.ZodType<ErrorGroups>;

const tokens = { inputTokens: count, outputTokens: count };

const runFigures = z.object({
  runs: count,
  traces: count,
  outcomes: z.record(z.enum(RUN_OUTCOMES), count),
  successes: count,
  nonSuccesses: count,
  successRate: measure,
  durationMs: latency,
  steps: count,
  stepsPerRun: measure,
  toolCalls: count,
  modelCalls: count,
  failovers: count,
  failoverRate: measure,
  ...tokens,
});

export const agentList = echoedRange.extend({
  agents: z.array(runFigures.extend({ name })),
}) satisfies z.ZodType<AgentsView>;

export const agentDetail = echoedRange.extend({
  name,
  bucketMs: z.number(),
  buckets: z.array(period.extend({ figures: runFigures.nullable() })),
  total: runFigures,
  models: z.array(z.object({ name, calls: count, errors: count, ...tokens, latencyMs: latency })),
  failover: z.array(
    z.object({ name, attempts: count, answered: count, failures: byFailure, latencyMs: latency }),
  ),
}) satisfies z.ZodType<AgentView>;
