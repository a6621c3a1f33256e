import { STRATEGY_SETTINGS } from "../../chain/resolve-strategy.ts";
import { SettingsCheck } from "../../chain/settings-check.ts";
import type { Effect } from "../../conventions.ts";
import { defineTool, defineUndeclaredTool, type Tool } from "../../tool/define-tool.ts";
import type {
  CacheStrategy,
  ContractSettings,
  Run,
  Strategy,
  StrategySettings,
  ToolSettings,
} from "../../tool/definition.ts";

/** A tool that had no deadline must not be cut off at the usual 10 s just for being wrapped. */
const UNDECLARED_BUDGET_MS = 3_600_000;
const UNDECLARED_SETTINGS = ["version", "budgetMs", "handoffQueue", "classify"] as const;

type Settings<Input, Output> = ToolSettings<Input, Output, Input, unknown, string>;
type Description = Pick<
  Settings<unknown, unknown>,
  "name" | "description" | "input" | "parameters" | "maxOutputChars"
>;

export type Fallback<Input, Output, Context> =
  Strategy<Input, Output, Context> | CacheStrategy<Input, Context>;

/** What you know of a tool that Belay did not define. It is the first strategy of its chain. */
export interface Declaration<Input = unknown, Output = unknown, Context = unknown>
  extends Omit<Settings<Input, Output>, keyof Description | "effect" | "items">,
    ContractSettings<Input, Output, Context>,
    Omit<StrategySettings, "maxPages"> {
  /** Without it the tool runs once, and takes only `version`, `budgetMs`, `handoffQueue` and `classify`. */
  effect?: Effect;
  /** They return what the tool itself does. */
  fallbacks?: readonly Fallback<Input, Output, Context>[];
}

/** For a list of tools, whose names and types the compiler cannot pair. */
// biome-ignore lint/suspicious/noExplicitAny: so that a fallback can annotate its own input and context.
export type Declarations = Record<string, Declaration<any, unknown, any>>;

export function defineDeclared<Context>(
  description: Description,
  run: Run<unknown, unknown, Context>,
  { effect, ...declaration }: Declaration<unknown, unknown, Context> = {},
): Tool<unknown, unknown, Context> {
  if (effect === undefined) {
    const extra = Object.keys(declaration).find((key) => !isOneOf(UNDECLARED_SETTINGS, key));
    new SettingsCheck(`Tool "${description.name}"`).that(
      !extra,
      `a declaration with ${extra} needs an effect, "read" or "write"`,
    );
    const { budgetMs = UNDECLARED_BUDGET_MS } = declaration;
    return defineUndeclaredTool({ ...declaration, ...description, budgetMs, run });
  }
  const { fallbacks = [], ...rest } = declaration;
  const settings = Object.entries(rest);
  // On the tool, `maxAgeMs` is the default of every strategy.
  const isPrimarys = (key: string) => key !== "maxAgeMs" && isOneOf(STRATEGY_SETTINGS, key);
  const primary = Object.fromEntries(settings.filter(([key]) => isPrimarys(key)));
  return defineTool<unknown, unknown, Context>({
    ...Object.fromEntries(settings.filter(([key]) => !isPrimarys(key))),
    ...description,
    effect,
    strategies: [{ ...primary, name: "primary", run }, ...fallbacks],
  });
}

/** A misspelt name would leave a write unguarded without a word. */
export function checkDeclared(declared: object | undefined, wrappable: readonly string[]): void {
  const stray = Object.keys(declared ?? {}).find((name) => !wrappable.includes(name));
  if (stray === undefined) return;
  throw new TypeError(
    `"${stray}" is declared, but it is not among the tools that Belay wraps: ${wrappable.join(", ") || "there are none"}.`,
  );
}

function isOneOf(keys: readonly string[], key: string): boolean {
  return keys.includes(key);
}
