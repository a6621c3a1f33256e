/** The settings as a form holds them, and as a URL does. */
import type { Settings, StrategySettings } from "@belay/insights/tuner";
import type { Search } from "../url/href.ts";

export type FieldName = keyof StrategySettings;

export const FIELDS: readonly { name: FieldName; label: string; unit?: string }[] = [
  { name: "timeoutMs", label: "Timeout", unit: "ms" },
  { name: "attempts", label: "Attempts" },
  { name: "baseDelayMs", label: "Backoff", unit: "ms" },
  { name: "retryTimeouts", label: "Retry timeouts" },
  { name: "minCompleteness", label: "Min. completeness" },
];

export const RETRY_FIELDS: readonly FieldName[] = ["attempts", "baseDelayMs", "retryTimeouts"];

export const SETTING_KEYS = ["budgetMs", ...FIELDS.map(({ name }) => name)];

/** It has every key, so that it can be spread over a search to replace its settings. */
export function searchOf({ budgetMs, strategies }: Settings): Search {
  const search: Search = { budgetMs: budgetMs?.toString() };
  for (const { name } of FIELDS) {
    const list = strategies.map((strategy) => strategy[name] ?? "").join(",");
    search[name] = list.replace(/,+$/, "") || undefined;
  }
  return search;
}

export const NO_SETTINGS = searchOf({ strategies: [] });
