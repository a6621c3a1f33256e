import { Slot } from "../rollups/slots.ts";
import type { Totals } from "../rollups/totals.ts";

/** So that v10 comes after v9. */
export const naturally = new Intl.Collator("en", { numeric: true }).compare;

/** By the policy's order where it names a strategy, and else by the mean tier of its attempts. */
export function inChainOrder<Strategy extends { name: string; tally: Totals }>(
  strategies: Strategy[],
  policyOrder: string[] = [],
): Strategy[] {
  const tierOf = ({ name, tally }: Strategy) => {
    if (policyOrder.includes(name)) return policyOrder.indexOf(name);
    const attempts = tally.get(Slot.count);
    return attempts > 0 ? tally.get(Slot.tiers) / attempts : Number.MAX_SAFE_INTEGER;
  };
  return strategies.toSorted((a, b) => tierOf(a) - tierOf(b) || naturally(a.name, b.name));
}
