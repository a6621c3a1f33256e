import { type Tool as AiTool, jsonSchema, type ToolExecutionOptions, type ToolSet } from "ai";
import { type ModelOutput, toModelOutput } from "../../model-output/to-model-output.ts";
import type { CallOptions } from "../../tool/call-request.ts";
import type { Tool } from "../../tool/define-tool.ts";
import type { AnyTool } from "../../tool/registry.ts";
import {
  type BelayTool,
  callParsed,
  checkKey,
  inputSchemaOf,
  isBelayTool,
  pagingFor,
} from "../shared/belay-tools.ts";
import { checkDeclared, type Declaration } from "../shared/declaration.ts";
import { callOptions, type SessionOption } from "../shared/library-call.ts";
import { isFailure } from "../shared/reply.ts";
import { wrapTool } from "../shared/wrap-tool.ts";
import { feedbackFor } from "./repair-tool-call.ts";
import { wrapExecution } from "./wrap-execution.ts";

type Execution = ToolExecutionOptions<unknown>;
type Tools = Record<string, ToolSet[string] | BelayTool>;

export type BelayToolSet<Given extends Tools> = {
  [Name in keyof Given]: Given[Name] extends Tool<infer Input, infer _Output, infer Context>
    ? AiTool<Input, ModelOutput, unknown extends Context ? Record<string, unknown> : Context>
    : Given[Name] extends BelayTool
      ? AiTool<unknown, ModelOutput>
      : Given[Name];
};

type PartsOf<Given> =
  Given extends AiTool<infer Input, infer Output, infer Context>
    ? { input: Input; output: Output; context: Context }
    : never;

type DeclarationOf<Parts extends PartsOf<AiTool>> = Declaration<
  Parts["input"],
  Parts["output"],
  Parts["context"]
>;

export interface BelayOptions<Given extends Tools> extends SessionOption<Execution> {
  declare?: { [Name in keyof Given]?: DeclarationOf<PartsOf<Given[Name]>> };
}

/** Takes a tool set that holds the AI SDK's tools, Belay's or both, and runs each through Belay. */
export function withBelay<Given extends Tools>(
  tools: Given,
  options?: BelayOptions<Given>,
): BelayToolSet<Given>;
export function withBelay(
  tools: Record<string, AiTool | AnyTool>,
  options: SessionOption<Execution> & { declare?: object } = {},
): Record<string, unknown> {
  const paging = pagingFor(Object.values(tools)).map((tool) => [tool.name, tool] as const);
  const entries = [...paging, ...Object.entries(tools)];
  const declared = new Map<string, Declaration>(Object.entries(options.declare ?? {}));
  checkDeclared(
    options.declare,
    entries.flatMap(([name, tool]) => (!isBelayTool(tool) && isWrappable(tool) ? name : [])),
  );
  const optionsOf = (execution: Execution) => {
    const { abortSignal: signal, toolCallId: callId, context } = execution;
    return callOptions({ signal, callId, turn: turnOf(execution), context }, options, execution);
  };

  function adapt(name: string, tool: AiTool | AnyTool) {
    if (isBelayTool(tool)) {
      checkKey(name, tool);
      return offer(tool, optionsOf);
    }
    if (!isWrappable(tool)) return tool;
    const description = typeof tool.description === "string" ? tool.description : undefined;
    const wrapped = wrapTool({ name, description }, declared.get(name));
    const adapted = { ...tool, ...wrapExecution(tool, wrapped, optionsOf) };
    feedbackFor.set(adapted.execute, async (_text, refusal, execution) => {
      const { text } = await wrapped.refuse(refusal, optionsOf(execution));
      return text;
    });
    return adapted;
  }
  return Object.fromEntries(entries.map(([name, tool]) => [name, adapt(name, tool)]));
}

/** Not if the browser or the provider runs it, or if it runs through Belay already. */
function isWrappable({ execute }: AiTool): boolean {
  return execute !== undefined && !feedbackFor.has(execute);
}

/** Its schema checks nothing, so that bad arguments reach Belay and get its feedback. */
function offer(tool: AnyTool, optionsOf: (execution: Execution) => CallOptions) {
  const execute = async (input: unknown, execution: Execution) =>
    toModelOutput(await callParsed(tool, input, optionsOf(execution)));
  feedbackFor.set(execute, async (text, _refusal, execution) =>
    JSON.stringify(await execute(text, execution)),
  );
  return {
    description: tool.description,
    inputSchema: jsonSchema(inputSchemaOf(tool)),
    execute,
    toModelOutput: ({ output }: { output: ModelOutput }) => ({
      type: isFailure(output) ? "error-json" : "json",
      value: output,
    }),
  };
}

/** An approval names its turn even in a later request, so one that is sent twice writes once. */
function turnOf({ messages, toolCallId }: Execution): string | object {
  if (messages.at(-1)?.role !== "tool") return messages;
  const asked = messages.findLast(({ role }) => role === "assistant")?.content;
  const answers = messages.at(-1)?.content;
  if (!Array.isArray(asked) || !Array.isArray(answers)) return messages;
  const isSettled = answers.some((part) => "output" in part && part.toolCallId === toolCallId);
  const request = asked.find(
    (part) => part.type === "tool-approval-request" && part.toolCallId === toolCallId,
  );
  return !isSettled && request && "approvalId" in request ? request.approvalId : messages;
}
