import type { AutoParseableTool } from "openai/lib/parser";
import type {
  RunnableFunctionWithoutParse,
  RunnableToolFunctionWithContext,
  RunnableToolFunctionWithoutParse,
} from "openai/lib/RunnableFunction";
import { toJsonText } from "../../json.ts";
import type { AnyTool } from "../../tool/registry.ts";
import { adaptList, inputSchemaOf } from "../shared/belay-tools.ts";
import type { Declaration, Declarations } from "../shared/declaration.ts";
import { callOptions, type SessionOption } from "../shared/library-call.ts";
import { Refusal } from "../shared/refusal.ts";
import { textReply, withNote } from "../shared/reply.ts";
import { wrapTool } from "../shared/wrap-tool.ts";

type Runner = Parameters<RunnableFunctionWithoutParse["function"]>[1];
// biome-ignore lint/suspicious/noExplicitAny: as in the client's own type for `tools`.
type OwnTool<Context> = RunnableToolFunctionWithContext<Context> | AutoParseableTool<any, true>;
type OwnFunction = RunnableToolFunctionWithContext<unknown>["function"] & { name: string };

export interface BelayOptions<Context> extends SessionOption<Context> {
  declare?: Declarations;
}

/** For `chat.completions.runTools`. Takes its tools, Belay's or both, and runs each through Belay. */
export function withBelay<Context = unknown>(
  tools: readonly (OwnTool<Context> | AnyTool<Context>)[],
  options?: BelayOptions<Context>,
): RunnableToolFunctionWithoutParse<Context>[];
export function withBelay(
  tools: readonly (OwnTool<unknown> | AnyTool)[],
  options: BelayOptions<unknown> = {},
): RunnableToolFunctionWithoutParse[] {
  const asTool = (runnable: RunnableFunctionWithoutParse) =>
    ({ type: "function", function: runnable }) as const;
  return adaptList<OwnTool<unknown>, Declaration, RunnableToolFunctionWithoutParse>(
    tools,
    options.declare,
    {
      offer: (tool) => asTool(offer(tool, options)),
      nameOf: (tool) => functionOf(tool).name,
      wrap: (tool, declaration) => asTool(wrap(functionOf(tool), declaration, options)),
    },
  );
}

function offer(tool: AnyTool, session: SessionOption<unknown>): RunnableFunctionWithoutParse {
  const { name, description } = tool;
  return {
    name,
    description,
    parameters: inputSchemaOf(tool),
    function: async (text, runner, context) =>
      textReply(await tool.callJson(text, optionsOf({ name, text, runner, context }, session)))
        .text,
  };
}

function wrap(
  own: OwnFunction,
  declaration: Declaration | undefined,
  session: SessionOption<unknown>,
): RunnableFunctionWithoutParse {
  const { parse, ...rest } = own;
  const wrapped = wrapTool(own, declaration);
  return {
    ...rest,
    async function(text, runner, context) {
      const options = optionsOf({ name: own.name, text, runner, context }, session);
      let input: unknown;
      try {
        input = parse ? await parse.call(own, text) : text;
      } catch (error) {
        return (await wrapped.refuse(new Refusal(text, error), options)).text;
      }
      const reply = await wrapped.call(input, options, () => own.function(input, runner, context));
      if ("text" in reply) return reply.text;
      const { data, note } = reply;
      if (note === undefined) return data;
      return withNote(typeof data === "string" ? data : toJsonText(data), note);
    },
  };
}

function functionOf(tool: OwnTool<unknown>): OwnFunction {
  if (!("$brand" in tool)) {
    return { ...tool.function, name: tool.function.name || tool.function.function.name };
  }
  const { name, description = "", parameters = {} } = tool.function;
  if (!tool.$callback) throw new TypeError(`Tool "${name}" has no function to run.`);
  return {
    name,
    description,
    parameters,
    strict: true,
    parse: tool.$parseRaw,
    function: tool.$callback,
  };
}

const claimed = new WeakSet<object>();

/** The runner does not say which call a function runs for, but it starts them in their order. */
function optionsOf(
  { name, text, runner, context }: { name: string; text: string; runner: Runner; context: unknown },
  session: SessionOption<unknown>,
) {
  const turn = runner.messages.findLast((message) => message.role === "assistant");
  const call = turn?.tool_calls?.find(
    (asked) =>
      !claimed.has(asked) &&
      asked.type === "function" &&
      asked.function.name === name &&
      asked.function.arguments === text,
  );
  if (call) claimed.add(call);
  const { signal } = runner.controller;
  return callOptions({ signal, callId: call?.id, turn, context }, session, context);
}
