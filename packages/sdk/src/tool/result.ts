import type { Failure } from "../classify/failure.ts";
import type { Action, Outcome, SkipReason } from "../conventions.ts";
import type { WeakGrounding } from "./answer.ts";
import type { ItemKey } from "./definition.ts";

export interface AttemptRecord {
  strategy: string;
  /** 0 is the primary. */
  tier: number;
  /** From 1, within the strategy. */
  attempt: number;
  hedge: boolean;
  /** The wait that came before it. */
  backoffMs: number;
  durationMs: number;
  outcome: Outcome;
  /** Of what this attempt was asked for. */
  completeness: number | undefined;
  failure: Failure | undefined;
}

export interface SkipRecord {
  strategy: string;
  reason: SkipReason;
}

export interface Staleness {
  asOf: Date;
  ageMs: number;
}

export interface ItemSource {
  key: ItemKey;
  strategy: string;
  stale: Staleness | undefined;
}

/** One thing wrong with a call's arguments. `field` is a path such as `lines[2].sku`, or empty. */
export interface Problem {
  field: string;
  message: string;
}

interface ResultBase {
  tool: string;
  /** In the order in which they ended. */
  attempts: AttemptRecord[];
  skipped: SkipRecord[];
  /** Undefined when nothing is tracing. */
  traceId: string | undefined;
  /** Undefined for a write, and for a call that did not run. */
  completeness: number | undefined;
  /** The wanted keys that no strategy gave. */
  missing: ItemKey[];
  /** The earliest strategy whose answer is in the result. */
  servedBy: string | undefined;
  /** The age of the oldest data in the result. */
  stale: Staleness | undefined;
  failure: Failure | undefined;
  /** Only a person can unblock this: the model keeps sending bad arguments, or access is refused. */
  needsInput?: boolean;
  /** What was done about a failure. On a success, `retry_once` if that is what rescued it. */
  action?: Action;
  handoffId?: string;
  idempotencyKey?: string;
  /** This write was not sent, and the result is that of the earlier one that it repeated. */
  repeat?: { sameArguments: boolean };
}

export interface DataResult<Output, Status extends "ok" | "partial" = "ok" | "partial">
  extends ResultBase {
  status: Status;
  data: Output;
  servedBy: string;
  /** With `items`: where each key came from. */
  sources: ItemSource[] | undefined;
  /** A token for more, which the chain did not follow. */
  continuation: string | undefined;
  weakGrounding: WeakGrounding | undefined;
}

export interface EmptyResult extends ResultBase {
  status: "empty";
}

export interface FailedResult<Status extends "failed" | "unknown" = "failed" | "unknown">
  extends ResultBase {
  status: Status;
  /** That of the last attempt to fail. `attempts` has them all. */
  failure: Failure;
}

export interface InvalidResult extends ResultBase {
  status: "invalid";
  problems: Problem[];
}

export type ToolResult<Output = unknown> =
  | DataResult<Output, "ok">
  | DataResult<Output, "partial">
  | EmptyResult
  | FailedResult<"failed">
  | FailedResult<"unknown">
  | InvalidResult;
