/** A review as plain JSON. Finalised reviews are stored in this form, so it has a version. */
import { z } from "zod";

export const REVIEW_FORMAT = 1;

export const TOOL_METRICS = ["failure_rate", "fallback_rate", "completeness", "latency"] as const;
export const AGENT_METRICS = ["run_failure_rate", "failover_rate", "success_rate"] as const;

const count = z.int();
const instant = z.iso.datetime();
const figure = z.number().nullable();
const name = z.string().nullable();
const metric = z.enum([...TOOL_METRICS, ...AGENT_METRICS]);
const period = z.object({ from: instant, to: instant });

const evidence = z
  .object({
    page: z.enum(["calls", "traces", "handoffs", "tool", "agent"]),
    name: z.string().optional().describe("For the page of one tool, agent or handoff."),
    params: z.record(z.string(), z.string()).describe("The page's query, less the project."),
  })
  .meta({ id: "Evidence" });

const cause = z.object({
  strategy: name,
  failure: name.describe("A failure mode, or circuit_open."),
  release: name,
  toolVersion: name,
});

const change = z.object({
  metric,
  percentile: z.literal([50, 95]).nullable().describe("Of latency, which is in milliseconds."),
  before: figure,
  after: figure,
  evidence,
});

const finding = change.extend({
  id: z.string().describe("The same for the same finding, each time the review is written."),
  kind: z.enum(["regression", "outage", "failing_primary", "improvement", "earlier_outage"]),
  tool: name,
  agent: name,
  headline: z.string().describe("One plain sentence."),
  details: z.array(z.string()).describe("More sentences: when it began, its cause, its effects."),
  beganAt: instant.nullable(),
  endedAt: instant.nullable(),
  cause,
  pValue: figure.describe("Before the correction for the number of comparisons."),
  related: z.array(change).describe("Other changes that this one accounts for."),
});

const undecided = z.object({
  tool: name,
  agent: name,
  reason: z.enum(["no_baseline", "silent", "few_calls", "few_sessions", "not_examined"]),
  sentence: z.string(),
  evidence,
});

const toolScore = z
  .object({
    calls: count,
    failureRate: figure,
    fallbackRate: figure,
    completeness: figure,
    p50Ms: figure,
    p95Ms: figure,
  })
  .meta({ id: "ToolScore" });

const agentScore = z
  .object({ runs: count, runFailureRate: figure, failoverRate: figure, successRate: figure })
  .meta({ id: "AgentScore" });

const scorecard = <Score extends z.ZodType>(score: Score) =>
  z.object({
    name: z.string(),
    before: score,
    after: score,
    trend: z.array(score).describe("Runs beside the review's weeks."),
    evidence,
  });

const counted = z.object({ count, evidence });

const toolCard = scorecard(toolScore).extend({
  failed: counted,
  fallbackServed: counted,
  stale: counted,
  partial: counted,
  failures: z
    .array(counted.extend({ strategy: name, failure: z.string() }))
    .describe("Calls in which an attempt failed so, rescued or not. Most first."),
  topError: counted.extend({ message: z.string() }).nullable(),
});

const handoffs = z.object({
  unresolved: counted,
  byAge: z.array(z.object({ label: z.string(), count })),
  queues: z.array(counted.extend({ queue: z.string(), oldestAt: instant })),
  unknownWriteCount: count,
  unknownWrites: z
    .array(
      z.object({
        id: z.string(),
        tool: z.string(),
        arguments: z.string(),
        state: z.string(),
        claimedBy: name,
        createdAt: instant,
        evidence,
      }),
    )
    .describe("The oldest unresolved writes whose outcome nobody knows."),
});

const ofTool = counted.extend({ tool: z.string() });
const ofAgent = counted.extend({ agent: z.string() });
const ofStrategy = ofTool.extend({ strategy: z.string() });

const tried = z.object({ calls: count, failed: count });

const tierPair = z.object({
  tool: z.string(),
  earlier: z.string(),
  later: z.string(),
  verdict: z.enum(["together", "cannot_tell"]),
  dependsOn: name.describe("What the policy says that both depend on."),
  sentence: z.string(),
  during: tried.describe("The later strategy, in the bad spells of the earlier."),
  otherwise: tried,
  pValue: z.number().describe("Before the correction for the number of pairs."),
  evidence,
});

const predicted = z.object({ withFallbacks: z.number(), withoutFallbacks: z.number(), evidence });

const availability = predicted.extend({
  agent: z.string(),
  runs: count,
  measured: z.number().describe("The share of runs with no failed call."),
  tools: z
    .array(predicted.extend({ tool: z.string(), callsPerRun: z.number() }))
    .describe("The factors of the product, the lowest first."),
});

export const reviewSchema = period
  .extend({
    format: z.literal(REVIEW_FORMAT),
    project: z.string(),
    timeZone: z.string(),
    writtenAt: instant,
    week: name.describe("Such as 2027-W05. Null if the period is not a week."),
    inProgress: z.boolean().describe("If so, both periods stop at the same point."),
    previous: period,
    summary: z.string(),
    findings: z.array(finding).describe("The most important first."),
    undecided: z.array(undecided).describe("Where there is too little data to tell."),
    weeks: z.array(period.extend({ week: z.string() })).describe("Of the trends, oldest first."),
    tools: z.array(toolCard),
    agents: z.array(scorecard(agentScore)),
    tiers: z.array(tierPair).describe("Strategies of one chain that fail together, or may."),
    availability: z.array(availability).describe("The chance that no call of a run fails."),
    newErrors: z.array(ofTool.extend({ message: z.string(), firstSeenAt: instant })),
    handoffs: handoffs.describe("As they stood when the review was written."),
    budgets: z.object({
      runs: z.array(ofAgent).describe("Runs that spent their budget."),
      skips: z.array(ofStrategy).describe("Calls with no time left for a strategy."),
    }),
    retries: z.object({
      tools: z.array(ofTool.extend({ lostMs: z.number() })).describe("Counts failed attempts."),
      agents: z
        .array(ofAgent.extend({ invalidCalls: count, lostMs: z.number(), estimatedTokens: count }))
        .describe("Counts failed attempts at a model."),
    }),
    paidFallbacks: z
      .array(ofStrategy.extend({ cost: z.number(), costBefore: z.number() }))
      .describe("Counts attempts. Costs are in the unit of the policy's costPerCall."),
    timeouts: z
      .array(
        ofStrategy.extend({
          timeoutMs: z.number(),
          answerP99Ms: figure,
          advice: z.string(),
          trial: z
            .object({ policy: z.string(), tier: z.number(), timeoutMs: z.number() })
            .optional()
            .describe("The shorter timeout that the advice names, as a setting for the tuner."),
        }),
      )
      .describe("Those worth tuning. Counts the attempts that timed out."),
  })
  .meta({ id: "Review" });

export type Review = z.infer<typeof reviewSchema>;
export type Evidence = z.infer<typeof evidence>;
export type Finding = z.infer<typeof finding>;
export type Change = z.infer<typeof change>;
export type Cause = z.infer<typeof cause>;
export type Undecided = z.infer<typeof undecided>;
export type Metric = z.infer<typeof metric>;
export type ToolScore = z.infer<typeof toolScore>;
export type AgentScore = z.infer<typeof agentScore>;
