import type { ChainPolicy } from "@belay/sdk/protocol";
import type { Report } from "@belay/sdk/replay";
import { type Circumstances, gather, hasData } from "./steps.ts";
import type { Case, Reply, Witness } from "./witness.ts";

/** Follows the completeness of a replayed call, and puts each reply as the planner takes it. */
export class Gathering {
  /** Undefined until a strategy gives data. */
  completeness: number | undefined;
  serving: number[] = [];
  readonly #policy: ChainPolicy;
  readonly #case: Case;
  readonly #witness: Witness;

  constructor(policy: ChainPolicy, recorded: Case, witness: Witness) {
    this.#policy = policy;
    this.#case = recorded;
    this.#witness = witness;
  }

  reportOf(asked: Circumstances, reply: Reply): Report {
    const { outcome, failure = "permanent", retryAfterMs, hasNextPage } = reply;
    if (outcome === "empty") {
      if (this.completeness === undefined) this.serving = [asked.tier];
      return { kind: "empty" };
    }
    if (!hasData(reply)) {
      const final = outcome === "unknown" || reply.isFinal;
      return { kind: "failure", mode: failure, retryAfterMs, final };
    }
    const { merges, policy: recorded } = this.#case;
    const before = this.completeness;
    const isAsRecorded = reply.gatheredBefore === (before ?? 0);
    this.completeness = isAsRecorded ? reply.gatheredAfter : this.#join(asked, reply);
    const winsTie = reply.completeness === before && asked.tier < Math.min(...this.serving);
    if (before === undefined || this.completeness > before || winsTie) {
      this.serving = merges ? [...this.serving, asked.tier] : [asked.tier];
    }
    const whole = merges ? this.completeness : (reply.completeness ?? 1);
    const threshold = this.#policy.strategies[asked.tier]?.minCompleteness ?? 1;
    const isJudged = isAsRecorded && threshold === recorded.strategies[asked.tier]?.minCompleteness;
    const isEnough = isJudged ? reply.failure === undefined : whole >= threshold;
    const accepted = isEnough || recorded.effect === "write";
    return { kind: "data", completeness: whole, accepted, hasNextPage };
  }

  #join({ tier, isNarrowed }: Circumstances, reply: Reply): number {
    const gathered = this.completeness ?? 0;
    const mayOverlap =
      this.#case.merges && !isNarrowed && gathered > 0 && reply.outcome === "partial";
    return gather(gathered, reply, isNarrowed, mayOverlap && this.#witness.areApart(tier));
  }
}
