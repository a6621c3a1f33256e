import type {
  BetaRunnableTool,
  BetaToolRunContext,
} from "@anthropic-ai/sdk/lib/tools/BetaRunnableTool";
import type { BetaToolRunnerParams } from "@anthropic-ai/sdk/lib/tools/BetaToolRunner";
import { ToolError } from "@anthropic-ai/sdk/lib/tools/ToolError";
import type { CallOptions } from "../../tool/call-request.ts";
import type { AnyTool } from "../../tool/registry.ts";
import {
  adaptList,
  type BelayTool,
  type ContextArgument,
  type ContextOf,
  callParsed,
  inputSchemaOf,
} from "../shared/belay-tools.ts";
import type { Declaration, Declarations } from "../shared/declaration.ts";
import { callOptions, type SessionOption } from "../shared/library-call.ts";
import { Refusal } from "../shared/refusal.ts";
import { type TextReply, textReply, withNote } from "../shared/reply.ts";
import { StatedFailure, wrapTool } from "../shared/wrap-tool.ts";

type OwnTool = BetaToolRunnerParams["tools"][number];
type RunContext = BetaToolRunContext | undefined;
type OptionsOf = (run: RunContext) => CallOptions;

export interface BelayOptions extends SessionOption<RunContext> {
  declare?: Declarations;
}

/** For `beta.messages.toolRunner`. Takes its tools, Belay's or both, and runs each through Belay. */
export function withBelay<Given extends OwnTool | BelayTool>(
  tools: readonly Given[],
  ...options: ContextArgument<BelayOptions, RunContext, ContextOf<Given>>
): OwnTool[];
export function withBelay(
  tools: readonly (OwnTool | BelayTool)[],
  options: BelayOptions & { context?: (run: RunContext) => unknown } = {},
): OwnTool[] {
  const optionsOf: OptionsOf = (run) => {
    const turn = run?.toolUse;
    const context = options.context?.(run);
    const call = { signal: run?.signal ?? undefined, callId: turn?.id, turn, context };
    return callOptions(call, options, run);
  };
  return adaptList<OwnTool, Declaration, OwnTool>(tools, options.declare, {
    offer: (tool) => offer(tool, optionsOf),
    nameOf: (tool) => (runsHere(tool) ? tool.name : undefined),
    wrap: (tool, declaration) => (runsHere(tool) ? wrap(tool, declaration, optionsOf) : tool),
  });
}

function runsHere(tool: OwnTool): tool is BetaRunnableTool {
  return "run" in tool && "name" in tool;
}

function offer(tool: AnyTool, optionsOf: OptionsOf): BetaRunnableTool {
  return {
    type: "custom",
    name: tool.name,
    description: tool.description,
    input_schema: inputSchemaOf(tool),
    parse: (input) => input,
    run: async (input, run) => contentOf(textReply(await callParsed(tool, input, optionsOf(run)))),
  };
}

function wrap(
  tool: BetaRunnableTool,
  declaration: Declaration | undefined,
  optionsOf: OptionsOf,
): BetaRunnableTool {
  const wrapped = wrapTool(tool, declaration);
  return {
    ...tool,
    parse(input) {
      try {
        return tool.parse ? tool.parse(input) : input;
      } catch (error) {
        return new Refusal(input, error);
      }
    },
    async run(input, run) {
      const options = optionsOf(run);
      if (input instanceof Refusal) return contentOf(await wrapped.refuse(input, options));
      const reply = await wrapped.call(input, options, async (signal) => {
        try {
          return await tool.run(input, run && { ...run, signal });
        } catch (error) {
          throw error instanceof ToolError ? new StatedFailure(error.content) : error;
        }
      });
      if ("text" in reply) return contentOf(reply);
      const content = withNote(reply.data, reply.note);
      if (reply.isError) throw new ToolError(content);
      return content;
    },
  };
}

function contentOf({ text, isError }: TextReply): string {
  if (isError) throw new ToolError(text);
  return text;
}
