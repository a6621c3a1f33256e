import type { Totals } from "../rollups/totals.ts";

export interface Counted {
  id: number;
  count: number;
}

/** The error groups with most calls, and of equals the lowest ids. There may be a million to pass. */
export function commonestOf(
  { slots, sums }: Totals,
  limit: number,
  isWanted: (id: number) => boolean = () => true,
): Counted[] {
  const best: Counted[] = [];
  sums.forEach((count, at) => {
    const id = slots[at] ?? 0;
    if (count <= (best[limit - 1]?.count ?? -Infinity) || !isWanted(id)) return;
    best.splice(best.findLastIndex((other) => other.count >= count) + 1, 0, { id, count });
    if (best.length > limit) best.pop();
  });
  return best;
}
