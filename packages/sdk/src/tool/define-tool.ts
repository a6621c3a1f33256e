import { argumentChecks } from "../arguments/check-arguments.ts";
import type { JsonSchema } from "../arguments/json-schema.ts";
import { Chain } from "../chain/chain.ts";
import type { ChainPolicy } from "../chain/policy.ts";
import { presentationOf } from "../model-output/presentation.ts";
import type { ItemKey, ToolDefinition } from "./definition.ts";
import { type Callee, type CallOptions, Invocation } from "./invocation.ts";
import type { ToolResult } from "./result.ts";

/** The options are required exactly when the strategies need a context. */
export type OptionsArgument<Context> = undefined extends Context
  ? [options?: CallOptions<Context>]
  : [options: CallOptions<Context> & { context: Context }];

export interface Tool<Input = unknown, Output = unknown, Context = unknown> {
  readonly name: string;
  readonly description: string;
  readonly version: string;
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

/** Makes a tool from a chain of strategies. Bad settings throw here, not at the first call. */
export function defineTool<
  Input,
  Output,
  Context = unknown,
  RawInput = Input,
  // biome-ignore lint/suspicious/noExplicitAny: were `keyOf` typed from the output, writing it above the strategies would stop the output from being inferred.
  Item = any,
  Key extends ItemKey = ItemKey,
>(
  definition: ToolDefinition<Input, Output, Context, RawInput, Item, Key>,
): Tool<RawInput, Output, Context>;
export function defineTool(definition: ToolDefinition): Tool {
  const chain = new Chain(definition);
  const callee: Callee = { chain, presentation: presentationOf(definition) };
  const { parameters, checkValue, checkText } = argumentChecks(definition);
  const invoker =
    (check: typeof checkValue) =>
    (raw: unknown, options = NO_OPTIONS) =>
      new Promise<ToolResult>((resolve, reject) =>
        new Invocation(callee, raw, options, resolve, reject).start(raw, check),
      );

  return {
    name: chain.name,
    description: definition.description ?? "",
    version: chain.version,
    parameters,
    policy: chain.policy,
    call: invoker(checkValue),
    callJson: invoker(checkText),
  };
}
