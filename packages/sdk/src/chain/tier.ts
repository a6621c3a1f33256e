import { runtime } from "../runtime.ts";
import type { CacheTier, Run, Strategy } from "../tool/definition.ts";
import { Breaker } from "./breaker.ts";
import type { RetryCapPolicy, StrategyPolicy } from "./policy.ts";
import { RetryCap } from "./retry-cap.ts";

/** All that the calls of a strategy share. */
export interface Guards {
  breaker: Breaker | undefined;
  retryCap: RetryCap | undefined;
}

export interface TierCode {
  run: Run<unknown, unknown, unknown>;
  when: Strategy<unknown, unknown, unknown>["when"];
  warm?: CacheTier["warm"];
}

/** A strategy in its place in a chain. */
export class Tier {
  readonly index: number;
  readonly policy: StrategyPolicy;
  readonly code: TierCode;
  readonly #retryCap: RetryCapPolicy | false;
  /** By the runtime's breakers, which are replaced along with its clock. */
  readonly #guards = new WeakMap<object, Guards>();

  constructor(
    index: number,
    policy: StrategyPolicy,
    code: TierCode,
    retryCap: RetryCapPolicy | false,
  ) {
    this.index = index;
    this.policy = policy;
    this.code = code;
    this.#retryCap = retryCap;
  }

  get guards(): Guards {
    let guards = this.#guards.get(runtime.breakers);
    if (!guards) {
      const retryCap = this.#retryCap ? new RetryCap(this.#retryCap) : undefined;
      guards = { breaker: this.#findBreaker(), retryCap };
      this.#guards.set(runtime.breakers, guards);
    }
    return guards;
  }

  #findBreaker(): Breaker | undefined {
    const { breaker, dependsOn } = this.policy;
    if (!breaker) return undefined;
    if (dependsOn === undefined) return new Breaker();
    const shared = runtime.breakers.get(dependsOn) ?? new Breaker();
    runtime.breakers.set(dependsOn, shared);
    return shared;
  }
}
