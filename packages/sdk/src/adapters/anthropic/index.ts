import { ToolError } from "@anthropic-ai/sdk/lib/tools/ToolError";
import type { BelayTool, ContextArgument, ContextOf } from "../shared/belay-tools.ts";
import {
  adaptTools,
  type BelayOptions,
  type Options,
  type OwnTool,
  type RunContext,
} from "./with-belay.ts";

export type { Declaration } from "../shared/declaration.ts";
export { type AnthropicModelSettings, anthropicModel } from "./model.ts";
export type { BelayOptions };

/** For `beta.messages.toolRunner`. Takes its tools, Belay's or both, and runs each through Belay. */
export function withBelay<Given extends OwnTool | BelayTool>(
  tools: readonly Given[],
  ...options: ContextArgument<BelayOptions, RunContext, ContextOf<Given>>
): OwnTool[];
export function withBelay(tools: readonly (OwnTool | BelayTool)[], options?: Options): OwnTool[] {
  return adaptTools(ToolError, tools, options);
}
