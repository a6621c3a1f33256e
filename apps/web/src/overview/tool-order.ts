import type { ToolFigures } from "@belay/store/views";
import { BadParamsError } from "../url/parse.ts";

const SORT_VALUES = {
  name: (tool) => tool.name,
  calls: (tool) => tool.calls,
  failures: (tool) => tool.failureRate,
  fallbacks: (tool) => tool.fallbackActivationRate,
  completeness: (tool) => tool.meanCompleteness,
  p50: (tool) => tool.latencyMs.p50,
  p95: (tool) => tool.latencyMs.p95,
  p99: (tool) => tool.latencyMs.p99,
} satisfies Record<string, (tool: ToolFigures) => string | number | null>;

export type SortKey = keyof typeof SORT_VALUES;

export interface ToolOrder {
  key: SortKey;
  descending: boolean;
}

const isSortKey = (key: string): key is SortKey => Object.hasOwn(SORT_VALUES, key);

/** The `sort` parameter is a key, after a minus sign for descending order. */
export function parseToolOrder(sort = "-calls"): ToolOrder {
  const key = sort.replace(/^-/, "");
  if (!isSortKey(key)) {
    throw new BadParamsError(`sort: use one of ${Object.keys(SORT_VALUES).join(", ")}`);
  }
  return { key, descending: key !== sort };
}

/** The `sort` that a click on a column asks for: the worst first, and then the reverse. */
export function nextSort(current: ToolOrder, key: SortKey): string {
  const descending =
    current.key === key ? !current.descending : key !== "name" && key !== "completeness";
  return descending ? `-${key}` : key;
}

/** Tools with nothing to measure come last in either direction. */
export function sortTools(tools: readonly ToolFigures[], { key, descending }: ToolOrder) {
  return tools.toSorted((first, second) => {
    const [a, b] = [SORT_VALUES[key](first), SORT_VALUES[key](second)];
    if (a === null || b === null) return Number(a === null) - Number(b === null);
    const ascending = typeof a === "string" ? a.localeCompare(String(b)) : a - Number(b);
    return descending ? -ascending : ascending;
  });
}
