import { plainSchema } from "../arguments/plain-schema.ts";
import { isRecord } from "../json.ts";
import { readMore } from "../model-output/read-more.ts";
import { nearest } from "../text.ts";
import { defineTool, type OptionsArgument, type Tool } from "./define-tool.ts";
import { latestOf, type Pins, pinnedOf, shelve, type Versions } from "./registry-versions.ts";
import type { ToolResult } from "./result.ts";

export type { Pins };

/** A tool of any input and output. */
export type AnyTool<Context = unknown> = Omit<Tool<never, unknown, Context>, "call">;

export interface Registry<Context = unknown> {
  /** What to offer the model: one version of each tool, the latest unless pinned, then `read_more`. */
  readonly tools: readonly AnyTool<Context>[];
  /** Every version of every given tool: what `drain` and `releaseCheck` need. */
  readonly all: readonly AnyTool<Context>[];
  /** The version of each tool on offer. Keep it with the session. */
  readonly pins: Pins;
  /**
   * The registry as a session with these pins sees it. A tool that they do not name is offered at its
   * latest version, and joins the new `pins`. Throws a `RangeError` if a pinned version is gone.
   */
  pinned(pins: Pins | undefined): Registry<Context>;
  /** Runs the call that a model asked for. An unknown name gives feedback, as bad arguments do. */
  callJson(name: string, text: string, ...options: OptionsArgument<Context>): Promise<ToolResult>;
}

/** Throws a `TypeError` if two tools have the same name and version. */
export function createRegistry<Context = unknown>(
  tools: readonly AnyTool<Context>[],
): Registry<Context>;
export function createRegistry(given: readonly AnyTool[]): Registry {
  const all = [...new Set(given)].filter((tool) => tool !== readMore);
  if (all.some(({ name }) => name === readMore.name))
    throw new TypeError(`Two tools are named "${readMore.name}": the registry adds its own.`);
  const versions = shelve(all);
  const unknownTool = defineUnknownTool([...versions.keys(), readMore.name]);
  return offering(latestOf(versions), { all, versions, unknownTool });
}

interface Stock {
  all: readonly AnyTool[];
  versions: Versions<AnyTool>;
  unknownTool: ReturnType<typeof defineUnknownTool>;
}

function offering(chosen: readonly AnyTool[], stock: Stock): Registry {
  const tools = [...chosen, readMore];
  const byName = new Map(tools.map((tool) => [tool.name, tool]));
  return {
    tools,
    all: stock.all,
    pins: Object.freeze(Object.fromEntries(chosen.map(({ name, version }) => [name, version]))),
    pinned: (pins) => offering(pinnedOf(stock.versions, pins ?? {}), stock),
    callJson: (name, text, options) =>
      byName.get(name)?.callJson(text, options) ?? stock.unknownTool.call({ name, text }, options),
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
