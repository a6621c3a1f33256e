import type { Gathered } from "../gather/gatherer.ts";
import type { ToolResult } from "./result.ts";

export interface FallbackUse {
  /** The non-primary strategies that count as started, and whether each served. */
  activations: Map<string, boolean>;
  served: boolean;
}

/** A hedge counts as an activation only when it serves. */
export function fallbackUse(
  { attempts, servedBy }: Pick<ToolResult, "attempts" | "servedBy">,
  gathered: Gathered | undefined,
): FallbackUse {
  const activations = new Map<string, boolean>();
  let served = false;
  for (const { tier, strategy, hedge } of attempts) {
    if (tier === 0) continue;
    const contributed = gathered ? gathered.tiers.includes(tier) : strategy === servedBy;
    if (contributed || !hedge) activations.set(strategy, contributed);
    served ||= contributed;
  }
  return { activations, served };
}
