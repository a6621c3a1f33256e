import { plainSchema } from "../arguments/plain-schema.ts";
import { isRecord } from "../json.ts";
import { readMore } from "../model-output/read-more.ts";
import { nearest } from "../text.ts";
import { defineTool, type OptionsArgument, type Tool } from "./define-tool.ts";
import type { ToolResult } from "./result.ts";

/** A tool of any input and output. */
export type AnyTool<Context = unknown> = Omit<Tool<never, unknown, Context>, "call">;

export interface Registry<Context = unknown> {
  /** What to offer the model: the given tools, then `read_more`. */
  readonly tools: readonly AnyTool<Context>[];
  /** Runs the call that a model asked for. An unknown name gives feedback, as bad arguments do. */
  callJson(name: string, text: string, ...options: OptionsArgument<Context>): Promise<ToolResult>;
}

export function createRegistry<Context = unknown>(
  tools: readonly AnyTool<Context>[],
): Registry<Context>;
export function createRegistry(given: readonly AnyTool[]): Registry {
  const byName = new Map<string, AnyTool>();
  for (const tool of new Set([...given, readMore])) {
    if (byName.has(tool.name)) throw new TypeError(`Two tools are named "${tool.name}".`);
    byName.set(tool.name, tool);
  }
  const unknownTool = defineUnknownTool([...byName.keys()]);
  return {
    tools: [...byName.values()],
    callJson: (name, text, options) =>
      byName.get(name)?.callJson(text, options) ?? unknownTool.call({ name, text }, options),
  };
}

/** Made-up names are all traced as this one tool, so that they cannot flood the charts. */
function defineUnknownTool(names: string[]) {
  return defineTool({
    name: "unknown_tool",
    effect: "read",
    input: plainSchema<{ name: string; text: string }, never>((call) => {
      const name = String(isRecord(call) ? call.name : "");
      const meant = nearest(name, names);
      const advice = meant ? `Did you mean "${meant}"?` : `The tools are: ${names.join(", ")}.`;
      return { issues: [{ message: `There is no tool named ${JSON.stringify(name)}. ${advice}` }] };
    }),
    messages: {
      invalid: "Nothing ran. Call a tool that exists.",
      needsInput: "Nothing ran, again. Call no more tools. Tell the user what you cannot do.",
    },
    run: (input) => input,
  });
}
