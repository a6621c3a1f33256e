import type { Classifier } from "../classify/failure.ts";
import type { QueueRetryPolicy } from "../contract/contract.ts";
import type { ChatMessage } from "../model/messages.ts";
import type { Model } from "../model/model.ts";
import type { ModelStrategy } from "../model/model-chain.ts";
import type { AnyTool, Pins } from "../tool/registry.ts";
import type { RunResult, RunState } from "./result.ts";

export interface AgentDefinition<Context = unknown> {
  name: string;
  /** A queued run goes only to a worker with the same version. "1" by default. */
  version?: string | number;
  instructions?: string;
  /** Tried in order, for each turn. */
  models: readonly (Model | ModelStrategy)[];
  /** It may hold several versions of a tool. */
  tools?: readonly AnyTool<Context>[];
  budget?: Partial<RunBudget>;
  /** Says whether a finished run's output is a success. One that throws counts as a no. */
  check?: (output: string, run: Pick<RunResult, "calls">) => boolean | PromiseLike<boolean>;
  /** Reads the models' errors before the built-in rules do. */
  classify?: Classifier;
  /** What is done when a run stops early. By default it is only reported. */
  onFailure?: {
    failed?: "report_gap" | "handoff" | "queue_retry";
    budget_exceeded?: "report_gap" | "handoff" | "queue_retry";
    needs_input?: "report_gap" | "handoff";
  };
  handoffQueue?: string;
  queueRetry?: Partial<QueueRetryPolicy>;
  /** Gets the answer of a queued run, for which no caller is waiting. If it throws, the run is handed off. */
  onQueuedAnswer?: (
    result: RunResult,
    run: { id: string; sessionId?: string; userId?: string; context: Context },
  ) => unknown;
}

/** For one call of `runAgent`: a resumed run has all of it again. */
export interface RunBudget {
  /** Model turns, the closing summary among them. 15 by default. */
  steps: number;
  /** No limit by default. */
  toolCalls: number;
  /** Input and output, summed over the turns. No limit by default. */
  tokens: number;
  /** 10 minutes by default. */
  timeMs: number;
  /** For one model turn, with its retries and failover. 3 minutes by default. */
  turnMs: number;
  /** How often one call may give the same result again with nothing new in between. 3 by default. */
  repeats: number;
  /** Of the tokens and the time, held back for the closing summary. 0.1 by default. */
  closingShare: number;
}

export interface RunOptions<Context = unknown> {
  /** What the user says now. */
  input?: string;
  /** The conversation so far, such as the `messages` of the last result. */
  messages?: readonly ChatMessage[];
  /** In place of `messages`: the `state` of a run that stopped early. */
  resume?: RunState;
  sessionId?: string;
  userId?: string;
  tags?: string[];
  /** The `pins` of the session's last result, which keep it on the same versions of the tools. */
  pins?: Pins;
  /** Overrides the agent's. */
  budget?: Partial<RunBudget>;
  /** Ends the run as `cancelled`. */
  signal?: AbortSignal;
  /** Handed to each tool and recorded nowhere. */
  context?: Context;
  /** Gets the text of each step as it comes. If it throws, the run is cancelled. */
  onText?: (delta: string, at: { step: number }) => void;
}
