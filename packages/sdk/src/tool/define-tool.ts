import { currentRun } from "../agent/run-scope.ts";
import { argumentChecks } from "../arguments/check-arguments.ts";
import type { JsonSchema } from "../arguments/json-schema.ts";
import { Chain } from "../chain/chain.ts";
import type { ChainPolicy } from "../chain/policy.ts";
import { mayTake } from "../contract/contract.ts";
import { leaseMsFor } from "../contract/draft-entry.ts";
import { RETRY, type Retryable } from "../contract/retry-queue.ts";
import type { Effect } from "../conventions.ts";
import type { JournalEntry } from "../journal/entry.ts";
import { tendJournal } from "../upkeep.ts";
import type { CallOptions } from "./call-request.ts";
import type { ItemKey, Run, ToolDefinition } from "./definition.ts";
import { type Check, invoke } from "./invocation.ts";
import type { ToolResult } from "./result.ts";

/** The options are required exactly when the strategies need a context. */
export type OptionsArgument<Context> = undefined extends Context
  ? [options?: CallOptions<Context>]
  : [options: CallOptions<Context> & { context: Context }];

export interface Tool<Input = unknown, Output = unknown, Context = unknown> extends Retryable {
  readonly description: string;
  /** The JSON Schema to show the model, where there is one. */
  readonly parameters: JsonSchema | undefined;
  readonly policy: ChainPolicy;
  /** Rejects only when the caller aborts, or a framework's control-flow error comes through. */
  readonly call: (
    input: Input,
    ...options: OptionsArgument<Context>
  ) => Promise<ToolResult<Output>>;
  /** As `call`, for the argument text that a model wrote. */
  readonly callJson: (
    text: string,
    ...options: OptionsArgument<Context>
  ) => Promise<ToolResult<Output>>;
}

const NO_OPTIONS: CallOptions = {};

/**
 * Makes a tool from a chain of strategies. Bad settings throw here, not at the first call. A write's
 * data may be undefined: a person can confirm that it happened without knowing what it returned.
 */
export function defineTool<
  Input,
  Output,
  Context = unknown,
  RawInput = Input,
  // biome-ignore lint/suspicious/noExplicitAny: were `keyOf` typed from the output, writing it above the strategies would stop the output from being inferred.
  Item = any,
  Key extends ItemKey = ItemKey,
  Kind extends Effect = Effect,
>(
  definition: ToolDefinition<Input, Output, Context, RawInput, Item, Key> & { effect: Kind },
): Tool<RawInput, Kind extends "write" ? Output | undefined : Output, Context>;
export function defineTool(definition: ToolDefinition): Tool {
  return toolOf(new Chain(definition, { declared: true }));
}

type UndeclaredSettings =
  | "name"
  | "description"
  | "version"
  | "parameters"
  | "budgetMs"
  | "handoffQueue"
  | "classify"
  | "input"
  | "maxOutputChars";

/**
 * Wraps a tool that does not say whether it reads or writes, such as another framework's. It runs
 * once, traced, with no journal, and is handed off if it fails.
 */
export function defineUndeclaredTool<Input, Output, Context = unknown>(
  definition: Pick<ToolDefinition, UndeclaredSettings> & { run: Run<Input, Output, Context> },
): Tool<Input, Output, Context>;
export function defineUndeclaredTool(
  definition: Pick<ToolDefinition, UndeclaredSettings> & { run: Run<unknown, unknown, unknown> },
): Tool {
  return toolOf(new Chain({ ...definition, effect: "write", breaker: false }, { declared: false }));
}

function toolOf(chain: Chain): Tool {
  const { parameters, checkValue, checkText } = argumentChecks(chain.definition);
  const caller =
    (check: Check) =>
    (given: unknown, options = NO_OPTIONS) => {
      const run = currentRun();
      const request = { options, run, given, queued: undefined };
      if (!run || options.callId === undefined) return invoke(chain, request, check);
      const { turn, callId } = options;
      const id = turn === undefined ? callId : `${turn} ${callId}`;
      return run.deliveries.once(run.steps, id, { tool: chain, given }, () =>
        invoke(chain, request, check),
      );
    };

  async function retry(queued: JournalEntry, context: unknown): Promise<ToolResult> {
    const given: unknown = JSON.parse(queued.exactArguments ?? "");
    const checked = await checkValue(given);
    if (checked.problems) throw new TypeError("The tool's schema no longer takes the arguments.");
    const options = { context, sessionId: queued.brief?.sessionId };
    return invoke(chain, { options, run: undefined, given, queued }, () => checked);
  }

  const tool: Tool = {
    name: chain.name,
    description: chain.document.description,
    version: chain.version,
    parameters,
    policy: chain.policy,
    call: caller(checkValue),
    callJson: caller(checkText),
    [RETRY]: { leaseMs: leaseMsFor(chain.policy.budgetMs), run: retry },
  };
  if (!chain.onlyReports) tendJournal(mayTake(chain.policy, "queue_retry") ? tool : undefined);
  return tool;
}
