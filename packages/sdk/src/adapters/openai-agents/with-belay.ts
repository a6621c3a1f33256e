import type { Tool as AgentTool, FunctionTool, RunContext } from "@openai/agents";
import { fromJSONSchema } from "zod";
import { parseArgumentText } from "../../arguments/parse-text.ts";
import type { AnyTool } from "../../tool/registry.ts";
import { adaptList, type BelayTool, callParsed, inputSchemaOf } from "../shared/belay-tools.ts";
import type { Declaration, Declarations } from "../shared/declaration.ts";
import type { SessionOption } from "../shared/library-call.ts";
import { Refusal } from "../shared/refusal.ts";
import { textReply } from "../shared/reply.ts";
import { wrapTool } from "../shared/wrap-tool.ts";
import { type BuildTool, belayed, copyWith, optionsOf, outputOf } from "./calls.ts";

/** All that a built tool lets out of an error, unless it has an `errorFunction` of its own. */
const HIDDEN_ERROR = "An error occurred while running the tool. Please try again.";

type Session = SessionOption<RunContext>;

export interface BelayOptions<Context> extends SessionOption<RunContext<Context>> {
  declare?: Declarations;
}

export function adaptTools(
  buildTool: BuildTool,
  tools: readonly (AgentTool | BelayTool)[],
  options: BelayOptions<unknown> = {},
): unknown[] {
  return adaptList<AgentTool, Declaration, AgentTool>(tools, options.declare, {
    offer: (tool) => offer(buildTool, tool, options),
    nameOf: (tool) => (isWrappable(tool) ? tool.name : undefined),
    wrap: (tool, declared) => (isWrappable(tool) ? wrap(tool, declared, options) : tool),
  });
}

/** The library finds an agent that serves as a tool by identity, to resume it. It alone has `on`. */
function isWrappable(tool: AgentTool): tool is Extract<AgentTool, { type: "function" }> {
  return tool.type === "function" && !("on" in tool) && !belayed.has(tool.invoke);
}

function offer(buildTool: BuildTool, tool: AnyTool, session: Session): AgentTool {
  const offered = buildTool({
    name: tool.name,
    description: tool.description,
    parameters: { type: "object", properties: {}, required: [], additionalProperties: true },
    strict: false,
    errorFunction: null,
    execute: () => "",
  });
  const invoke: FunctionTool["invoke"] = async (runContext, text, details) =>
    textReply(await callParsed(tool, text, optionsOf(session, runContext, details))).text;
  belayed.add(invoke);
  return Object.assign(offered, { parameters: inputSchemaOf(tool), invoke });
}

function wrap(tool: FunctionTool, declaration: Declaration | undefined, session: Session) {
  if (tool.needsApproval.length > 1) {
    // It would get the arguments as they came, without its schema's defaults and transforms.
    throw new TypeError(
      `Tool "${tool.name}" reads its arguments to ask for approval, which a wrapper would change. Build it with \`tool\` from "@belay/sdk/openai-agents".`,
    );
  }
  const wrapped = wrapTool(tool, declaration);
  const refusalOf = tool.strict ? schemaCheck(tool) : undefined;
  const hasSchema = tool.outputSchema !== undefined;

  const invoke: FunctionTool["invoke"] = async (runContext, text, details) => {
    const options = optionsOf(session, runContext, details);
    const parsed = parseArgumentText(text);
    const input = parsed.problem ? text : parsed.value;
    const refusal = parsed.problem ? Refusal.ofText(text) : refusalOf?.(input);
    const reply = refusal
      ? await wrapped.refuse(refusal, options)
      : await wrapped.call(input, options, async (signal) => {
          const output = await tool.invoke(runContext, text, copyWith(details ?? {}, { signal }));
          if (output === HIDDEN_ERROR)
            throw new Error("The tool threw an error, which the library hides.");
          return output;
        });
    if ("data" in reply) return outputOf(reply, hasSchema);
    if (hasSchema) throw new Error(reply.text);
    return reply.text;
  };
  belayed.add(invoke);
  return copyWith(tool, { invoke });
}

/** The library answers bad arguments just as it does a failure, so they must be found beforehand. */
function schemaCheck({ parameters }: FunctionTool) {
  const schema = fromJSONSchema(lenient(parameters));
  return (input: unknown) => {
    const { error } = schema.safeParse(input);
    return error && new Refusal(input, error);
  };
}

/** A strict schema requires every field and forbids others. The tool's own parser does neither. */
function lenient(schema: object) {
  return JSON.parse(JSON.stringify(schema), (_key, node) => {
    // Zod reads a format more narrowly than the pattern that it wrote beside it.
    if (typeof node?.format === "string") return { ...node, format: undefined };
    if (node?.type !== "object" || !Array.isArray(node.required)) return node;
    const required = node.required.filter((name: string) => !mayBeAbsent(node.properties?.[name]));
    return { ...node, required, additionalProperties: true };
  });
}

function mayBeAbsent(field: { type?: unknown; anyOf?: object[]; default?: unknown } = {}): boolean {
  return (
    "default" in field || [field.type].flat().includes("null") || !!field.anyOf?.some(mayBeAbsent)
  );
}
