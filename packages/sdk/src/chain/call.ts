import type { Clock } from "../clock.ts";
import type { Gatherer } from "../gather/gatherer.ts";
import type { AttemptRecord, SkipRecord } from "../tool/result.ts";
import type { CallTrace } from "../tracing/call-trace.ts";
import type { Chain } from "./chain.ts";

/** One call of a tool: what it was asked, and the log of what has happened so far. */
export interface Call {
  readonly chain: Chain;
  readonly input: unknown;
  readonly context: unknown;
  readonly signal: AbortSignal | undefined;
  readonly trace: CallTrace | undefined;
  readonly gatherer: Gatherer;
  readonly attempts: AttemptRecord[];
  readonly skipped: SkipRecord[];
  readonly clock: Clock;
  /** Monotonic, as is `nowMs`: the time of the event in hand. */
  readonly startedAtMs: number;
  nowMs: number;
  /** Set when a strategy said that there was nothing at some earlier time. */
  emptyAsOfMs: number | undefined;
  /** Empty for a read. */
  idempotencyKey: string;
  /** A write's attempt ended unknown, and nothing has proved otherwise since. */
  mayHaveHappened: boolean;
}
