import { formatDuration, formatPercent } from "@belay/insights/numbers";
import type { Search } from "../../url/href.ts";
import type { Facet, RangeFacet } from "./facets.ts";

/** What a filter is set to, in words. Undefined if it is not set. */
export function describeFilter(facet: Facet, search: Search): string | undefined {
  if (facet.type === "range") return describeBounds(facet, search);
  const value = search[facet.key];
  if (!value || facet.type === "text" || !Array.isArray(facet.choices)) return value;
  const { choices } = facet;
  const labelOf = (word: string) => choices.find((choice) => choice.value === word)?.label ?? word;
  return value.split(",").map(labelOf).join(" or ");
}

function describeBounds({ key, maxKey, unit }: RangeFacet, search: Search): string | undefined {
  const format = unit === "ms" ? formatDuration : formatPercent;
  const [min, max] = [search[key], search[maxKey]].map((bound) => bound && format(Number(bound)));
  if (min && max) return `over ${min}, up to ${max}`;
  return min ? `over ${min}` : max && `up to ${max}`;
}
