import {
  type ClientTool,
  DynamicStructuredTool,
  type ServerTool,
  type StructuredTool,
  type ToolRunnableConfig,
} from "@langchain/core/tools";
import type { AnyTool } from "../../tool/registry.ts";
import { adaptList, type BelayTool, callParsed, inputSchemaOf } from "../shared/belay-tools.ts";
import type { Declaration, Declarations } from "../shared/declaration.ts";
import { textReply } from "../shared/reply.ts";
import { cutOffArguments, messageOf, optionsOf, type Session } from "./calls.ts";
import { catchingBadInput, wrapStructuredTool } from "./wrap-structured-tool.ts";

export interface BelayOptions extends Session {
  declare?: Declarations;
}

type Adapted<Given> = Given extends BelayTool ? DynamicStructuredTool : Given;

/**
 * Takes a list that holds LangChain's tools, Belay's or both, and runs each through Belay. It is no
 * middleware: that would make other tools' errors fatal, and would not work in a bare `ToolNode`.
 */
export function withBelay<Given extends ClientTool | ServerTool | BelayTool>(
  tools: readonly Given[],
  options?: BelayOptions,
): Adapted<Given>[];
export function withBelay(tools: readonly object[], options: BelayOptions = {}): unknown[] {
  return adaptList<object, Declaration, object>(tools, options.declare, {
    offer: (tool) => offer(tool, options),
    nameOf: (tool) => (runsHere(tool) ? tool.name : undefined),
    wrap: (tool, declared) => (runsHere(tool) ? wrapStructuredTool(tool, declared, options) : tool),
  });
}

function runsHere(tool: object): tool is StructuredTool {
  return "_call" in tool;
}

function offer(tool: AnyTool, session: Session): StructuredTool {
  async function answer(input: unknown, config?: ToolRunnableConfig) {
    const given = cutOffArguments(config) ?? input;
    const result = await callParsed(tool, given, optionsOf(session, config));
    return messageOf(tool.name, textReply(result), config);
  }
  const offered = new DynamicStructuredTool({
    name: tool.name,
    description: tool.description,
    schema: inputSchemaOf(tool),
    func: (input, _runManager, config) => answer(input, config),
  });
  return catchingBadInput(offered, answer);
}
