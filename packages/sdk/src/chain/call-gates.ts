import type { SkipReason } from "../conventions.ts";
import type { Admission } from "./breaker.ts";
import type { Call } from "./call.ts";
import type { Gates } from "./decisions.ts";

/** Answers the planner from a live call's conditions, breakers and retry caps. */
export class CallGates implements Gates {
  /** How the attempt that was just let through passed its breaker. */
  admission: Admission | undefined;
  /** What its `when` threw. That is a fault to be seen, so it fails the attempt. */
  brokenCondition: { error: unknown } | undefined;
  readonly #call: Call;

  constructor(call: Call) {
    this.#call = call;
  }

  refusal(index: number, attempt: number): SkipReason | undefined {
    const { chain, input, context, nowMs } = this.#call;
    const tier = chain.tier(index);
    this.brokenCondition = undefined;
    try {
      if (attempt === 1 && tier.code.when && !tier.code.when(input, { context }))
        return "condition";
    } catch (error) {
      this.brokenCondition = { error };
    }

    const { breaker, retryCap } = tier.guards;
    this.admission = breaker?.admit(nowMs);
    if (breaker && !this.admission) return "circuit_open";
    if (attempt === 1) retryCap?.countFirstTry(nowMs);
    return undefined;
  }

  mayRetry(index: number): boolean {
    const { breaker, retryCap } = this.#call.chain.tier(index).guards;
    if (breaker && !breaker.isClosed) return false;
    return retryCap?.takeRetry(this.#call.nowMs) ?? true;
  }

  random(): number {
    return this.#call.clock.random();
  }
}
