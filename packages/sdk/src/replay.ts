/** The decisions of a chain, apart from timers and I/O, for replaying recorded calls. */
export { lastFailed, vouchedEmpty } from "./chain/chain-log.ts";
export type { Gates, Report, StartDecision } from "./chain/decisions.ts";
export { Planner, type Route } from "./chain/planner.ts";
export { DEFAULT_RETRY } from "./chain/policy.ts";
export { ONLY_STRATEGY } from "./chain/resolve-policy.ts";
export { retryOnceRoute } from "./chain/retry-once.ts";
export { type Revision, revisePolicy, type StrategyRevision } from "./chain/revise-policy.ts";
export { backoffMs } from "./chain/timing.ts";
export { seededRandom } from "./testing/seeded-random.ts";
