/** What the SDK and the server share beside spans: policies, journal entries and the rules that move them. */
export type { BreakerPolicy, ChainPolicy, StrategyPolicy } from "./chain/policy.ts";
export { type FailurePlan, failurePlan, type PlannedOutcome } from "./check/failure-plan.ts";
export { readRetryAfterMs } from "./classify/headers.ts";
export * from "./contract/contract.ts";
export * from "./journal/entry.ts";
export * from "./journal/exchange.ts";
export * from "./journal/transitions.ts";
