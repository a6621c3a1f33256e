/** What the tuner answers, as plain JSON. The schemas also document the API. */
import { z } from "zod";

const count = z.int();

const estimate = z
  .object({
    value: z.number().nullable().describe("Null where the range is too wide to give a number."),
    low: z.number(),
    high: z.number(),
  })
  .meta({ id: "Estimate" });

const figuresOf = <Figure extends z.ZodType>(figure: Figure) =>
  z.object({
    success: figure.describe("The share of calls that are neither failed nor unknown."),
    unknown: figure.describe("The share of writes whose outcome is unknown."),
    completeness: figure.describe("The mean. Of a write, it is its success."),
    fallback: figure.describe("The share of calls in which a fallback started."),
    cost: figure.describe("The mean for a call, from each strategy's costPerCall."),
    p95Ms: figure,
    p99Ms: figure,
  });

const figures = figuresOf(z.number());
const estimates = figuresOf(estimate).meta({ id: "Estimates" });

const strategySettings = z.object({
  timeoutMs: z.number().optional(),
  attempts: z.number().optional(),
  baseDelayMs: z.number().optional(),
  retryTimeouts: z.boolean().optional(),
  minCompleteness: z.number().optional(),
});

const settings = z
  .object({
    budgetMs: z.number().optional(),
    strategies: z.array(strategySettings).describe("By tier. What is left out stays as it is."),
  })
  .meta({ id: "TunerSettings" });

const gap = z.object({
  strategy: z.string(),
  reason: z.enum(["cut_short", "untried", "no_retries", "cold_cache", "reconcile", "overlap"]),
  calls: count,
});

export const prediction = z
  .object({
    settings: settings.describe("Those that differ from the recorded policy."),
    code: z.string().describe("The same, for defineTool. Empty if nothing differs."),
    recorded: figures,
    predicted: estimates,
    borrowedCalls: count.describe("Calls that took an attempt from a comparable call."),
    heldCalls: count.describe("Calls that the replay cannot explain, which count as recorded."),
    gaps: z.array(gap).describe("What the data cannot tell, commonest first."),
    steep: z
      .array(z.enum(["p95Ms", "p99Ms"]))
      .describe("Percentiles that are ranges because a few calls more or less move them far."),
    strained: z
      .array(z.string())
      .describe(
        "Strategies that would fail often enough to open a breaker, which is not replayed.",
      ),
  })
  .meta({ id: "Prediction" });

export const recommendation = prediction
  .pick({ settings: true, code: true, predicted: true })
  .extend({ title: z.string(), why: z.string() })
  .meta({ id: "Recommendation" });

export type Estimate = z.infer<typeof estimate>;
export type Figures = z.infer<typeof figures>;
export type Estimates = z.infer<typeof estimates>;
export type StrategySettings = z.infer<typeof strategySettings>;
export type Settings = z.infer<typeof settings>;
export type Gap = z.infer<typeof gap>;
export type Prediction = z.infer<typeof prediction>;
export type Recommendation = z.infer<typeof recommendation>;
