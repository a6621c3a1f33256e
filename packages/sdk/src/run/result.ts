import type { RunWrites } from "../agent/run-scope.ts";
import type { TokenUsage } from "../agent/trace-model.ts";
import type { Failure } from "../classify/failure.ts";
import type { Action, Effect, Outcome, RunOutcome } from "../conventions.ts";
import type { ChatMessage } from "../model/messages.ts";
import type { Pins } from "../tool/registry.ts";

export type StopReason =
  | "steps"
  | "tool_calls"
  | "tokens"
  | "time"
  | "no_progress"
  | "needs_input"
  | "models_down"
  | "content_filter"
  | "unfinished_reply"
  | "aborted";

/** What became of one call that the model asked for. */
export interface CallRecord {
  step: number;
  id: string;
  tool: string;
  effect: Effect;
  /** `cancelled`: it was not run, or it is a read that was given up. */
  status: Outcome;
  action?: Action;
  handoffId?: string;
}

/** Plain JSON. It holds the conversation unredacted, so keep it where the user cannot change it. */
export interface RunState {
  formatVersion: 1;
  agent: string;
  runId: string;
  sessionId?: string;
  userId?: string;
  pins: Pins;
  steps: number;
  messages: ChatMessage[];
  /** What the user was told when the run stopped. */
  summary?: string;
  calls: CallRecord[];
  /** How many times each write has been made, by a digest of its tool and arguments. */
  writeCounts: Record<string, number>;
  unknownWrite?: RunWrites["unknown"];
}

interface ResultBase {
  /** For the user: the answer, or a summary of what was done, what was not and how to go on. */
  output: string;
  /** The whole conversation, to pass with the user's next message. */
  messages: ChatMessage[];
  pins: Pins;
  /** Like `steps`, it includes those from before a resume. */
  calls: CallRecord[];
  steps: number;
  /** As the models reported it, for this call of `runAgent`. */
  usage: Required<TokenUsage>;
  /** Undefined when nothing is tracing. */
  traceId: string | undefined;
}

export interface FinishedRun extends ResultBase {
  /** `handed_off`: the model answered, and one of its calls is with a person. */
  outcome: "completed" | "handed_off";
  /** Undefined without a `check`. */
  success: boolean | undefined;
  stopped?: undefined;
  state?: undefined;
}

export interface StoppedRun extends ResultBase {
  outcome: Exclude<RunOutcome, "completed">;
  success?: undefined;
  stopped: {
    reason: StopReason;
    /** With `models_down`, that of the last model to fail. With `aborted`, what `onText` threw. */
    failure: Failure | undefined;
    /** What the agent's `onFailure` did. */
    action: Action;
    handoffId?: string;
    summaryBy: "model" | "code";
  };
  state: RunState;
}

export type RunResult = FinishedRun | StoppedRun;
