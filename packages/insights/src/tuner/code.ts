import type { ChainPolicy, PolicyDocument } from "@belay/sdk/protocol";
import { ONLY_STRATEGY, type Revision, type StrategyRevision } from "@belay/sdk/replay";

/** A name goes only into a string literal, never a comment, so that no name can become code. */
const literal = (value: unknown) =>
  Array.isArray(value)
    ? `[${value.map((item) => JSON.stringify(item)).join(", ")}]`
    : JSON.stringify(value);

const fields = (settings: object) =>
  Object.entries(settings).flatMap(([key, value]) =>
    value === undefined ? [] : `${key}: ${literal(value)}`,
  );

function strategyFields(
  { timeoutMs, retry = {}, minCompleteness }: StrategyRevision,
  next: object,
) {
  // All of `retry`, since it is pasted over the old one.
  const retrying = fields(retry).length > 0 ? [`retry: { ${fields(next).join(", ")} }`] : [];
  return [...fields({ timeoutMs }), ...retrying, ...fields({ minCompleteness })];
}

/** The changed settings, in their places in the tool's definition. Empty if there are none. */
export function codeOf({ name }: PolicyDocument, revision: Revision, next: ChainPolicy): string {
  const strategies = next.strategies.map(({ name, retry }, tier) => ({
    name,
    changed: strategyFields(revision.strategies[tier] ?? {}, retry),
  }));
  const budget = fields({ budgetMs: revision.budgetMs });
  const changed = strategies.flatMap((strategy) => strategy.changed);
  if (budget.length + changed.length === 0) return "";

  const line = (depth: number) => (field: string) => `${"  ".repeat(depth)}${field},`;
  const isBare = strategies.length === 1 && strategies[0]?.name === ONLY_STRATEGY;
  const listed = strategies.flatMap(({ name, changed }) =>
    changed.length > 0
      ? ["    {", ...[...fields({ name }), ...changed].map(line(3)), "    },"]
      : [],
  );
  return [
    "defineTool({",
    ...[...fields({ name }), ...budget].map(line(1)),
    ...(isBare || changed.length === 0
      ? changed.map(line(1))
      : ["  strategies: [", ...listed, "  ],"]),
    "  // The rest stays as it is.",
    "});",
  ].join("\n");
}
