import type { ChainPolicy, PolicyDocument, StrategyPolicy } from "@belay/sdk/protocol";
import {
  DEFAULT_RETRY,
  ONLY_STRATEGY,
  type Revision,
  type StrategyRevision,
} from "@belay/sdk/replay";

/** A name goes only into a string literal, never a comment, so that no name can become code. */
const literal = (value: unknown): string =>
  Array.isArray(value) ? `[${value.map(literal).join(", ")}]` : JSON.stringify(value);

const fields = (settings: object) =>
  Object.entries(settings).flatMap(([key, value]) =>
    value === undefined ? [] : `${key}: ${literal(value)},`,
  );

const block = (open: string, lines: string[], close: string) =>
  lines.length > 0 ? [open, ...lines.map((line) => `  ${line}`), close] : [];

/** The changed settings, in their places in the tool's definition. Empty if there are none. */
export function codeOf({ name }: PolicyDocument, revision: Revision, next: ChainPolicy): string {
  const isBare = next.strategies.length === 1 && next.strategies[0]?.name === ONLY_STRATEGY;
  const strategies = next.strategies.flatMap((strategy, tier) => {
    const changed = linesOf(revision.strategies[tier] ?? {}, strategy);
    if (isBare || changed.length === 0) return changed;
    const named = [...fields({ name: strategy.name }), ...changed];
    return strategy.isCache ? block("lastGood({", named, "}),") : block("{", named, "},");
  });
  const changed = [
    ...fields({ budgetMs: revision.budgetMs }),
    ...(isBare ? strategies : block("strategies: [", strategies, "],")),
  ];
  if (changed.length === 0) return "";
  const lines = [...fields({ name }), ...changed, "// The rest stays as it is."];
  return block("defineTool({", lines, "});").join("\n");
}

function linesOf(
  { timeoutMs, retry = {}, minCompleteness }: StrategyRevision,
  next: StrategyPolicy,
): string[] {
  // It is pasted over the old `retry`, so it repeats what that stated.
  const [changed, defaults] = [fields(retry), fields(DEFAULT_RETRY)];
  const stated = fields(next.retry).filter(
    (line) => changed.length > 0 && (changed.includes(line) || !defaults.includes(line)),
  );
  return [...fields({ timeoutMs, minCompleteness }), ...block("retry: {", stated, "},")];
}
