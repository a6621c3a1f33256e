import {
  type Tool as AgentTool,
  tool as buildTool,
  type FunctionTool,
  type RunContext,
  type ToolExecuteArgument,
  type ToolInputParameters,
  type ToolOptions,
  type ToolOutputSchema,
  type UnknownContext,
} from "@openai/agents";
import type { BelayTool, ContextOf } from "../shared/belay-tools.ts";
import type { Declaration } from "../shared/declaration.ts";
import type { SessionOption } from "../shared/library-call.ts";
import { type AnyToolOptions, buildWrapped, type ToolDeclaration } from "./tool.ts";
import { adaptTools, type BelayOptions } from "./with-belay.ts";

export type { BelayOptions, Declaration };

/**
 * The library's `tool`, with Belay around `execute`. There Belay sees the real error, and the
 * library keeps its parser, approvals, guardrails and output schema.
 */
export function tool<
  Parameters extends ToolInputParameters = undefined,
  Context = UnknownContext,
  Result = string,
  Schema extends ToolOutputSchema | undefined = undefined,
>(
  options: ToolOptions<Parameters, Context, Schema>,
  declaration?: Declaration<ToolExecuteArgument<NoInfer<Parameters>>, unknown, NoInfer<Context>> &
    SessionOption<RunContext<NoInfer<Context>>>,
): ReturnType<typeof buildTool<Parameters, Context, Result, Schema>>;
export function tool(options: AnyToolOptions, declaration?: ToolDeclaration): unknown {
  return buildWrapped(buildTool, options, declaration);
}

type Adapted<Given> = Given extends BelayTool ? FunctionTool<ContextOf<Given>> : Given;

/** Takes a list that holds the library's tools, Belay's or both, and runs each through Belay. */
// biome-ignore lint/suspicious/noExplicitAny: a tool both takes and gives its context, so nothing else matches all.
export function withBelay<Given extends AgentTool<any> | BelayTool, Context = unknown>(
  tools: readonly Given[],
  options?: BelayOptions<Context>,
): Adapted<Given>[];
export function withBelay(
  tools: readonly (AgentTool | BelayTool)[],
  options?: BelayOptions<unknown>,
): unknown[] {
  return adaptTools(buildTool, tools, options);
}
