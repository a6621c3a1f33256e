import type {
  BetaRunnableTool,
  BetaToolRunContext,
} from "@anthropic-ai/sdk/lib/tools/BetaRunnableTool";
import type { BetaToolRunnerParams } from "@anthropic-ai/sdk/lib/tools/BetaToolRunner";
import type { ToolError } from "@anthropic-ai/sdk/lib/tools/ToolError";
import type { CallOptions } from "../../tool/call-request.ts";
import type { AnyTool } from "../../tool/registry.ts";
import { adaptList, type BelayTool, callParsed, inputSchemaOf } from "../shared/belay-tools.ts";
import type { Declaration, Declarations } from "../shared/declaration.ts";
import { callOptions, type SessionOption } from "../shared/library-call.ts";
import { Refusal } from "../shared/refusal.ts";
import { type TextReply, textReply, withNote } from "../shared/reply.ts";
import { StatedFailure, wrapTool } from "../shared/wrap-tool.ts";

export type OwnTool = BetaToolRunnerParams["tools"][number];
export type RunContext = BetaToolRunContext | undefined;
type OptionsOf = (run: RunContext) => CallOptions;

export interface BelayOptions extends SessionOption<RunContext> {
  declare?: Declarations;
}

export type Options = BelayOptions & { context?: (run: RunContext) => unknown };

/** The runner knows a failure by its class, so `errorClass` must be that of the app's own client. */
export function adaptTools(
  errorClass: typeof ToolError,
  tools: readonly (OwnTool | BelayTool)[],
  options: Options = {},
): OwnTool[] {
  const optionsOf: OptionsOf = (run) => {
    const turn = run?.toolUse;
    const context = options.context?.(run);
    const call = { signal: run?.signal ?? undefined, callId: turn?.id, turn, context };
    return callOptions(call, options, run);
  };
  return adaptList<OwnTool, Declaration, OwnTool>(tools, options.declare, {
    offer: (tool) => offer(tool, optionsOf, errorClass),
    nameOf: (tool) => (runsHere(tool) ? tool.name : undefined),
    wrap: (tool, declaration) =>
      runsHere(tool) ? wrap(tool, declaration, optionsOf, errorClass) : tool,
  });
}

function runsHere(tool: OwnTool): tool is BetaRunnableTool {
  return "run" in tool && "name" in tool;
}

function offer(
  tool: AnyTool,
  optionsOf: OptionsOf,
  errorClass: typeof ToolError,
): BetaRunnableTool {
  return {
    type: "custom",
    name: tool.name,
    description: tool.description,
    input_schema: inputSchemaOf(tool),
    parse: (input) => input,
    run: async (input, run) =>
      contentOf(textReply(await callParsed(tool, input, optionsOf(run))), errorClass),
  };
}

function wrap(
  tool: BetaRunnableTool,
  declaration: Declaration | undefined,
  optionsOf: OptionsOf,
  errorClass: typeof ToolError,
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
      if (input instanceof Refusal)
        return contentOf(await wrapped.refuse(input, options), errorClass);
      const reply = await wrapped.call(input, options, async (signal) => {
        try {
          return await tool.run(input, run && { ...run, signal });
        } catch (error) {
          throw error instanceof errorClass ? new StatedFailure(error.content) : error;
        }
      });
      if ("text" in reply) return contentOf(reply, errorClass);
      const content = withNote(reply.data, reply.note);
      if (reply.isError) throw new errorClass(content);
      return content;
    },
  };
}

function contentOf({ text, isError }: TextReply, errorClass: typeof ToolError): string {
  if (isError) throw new errorClass(text);
  return text;
}
