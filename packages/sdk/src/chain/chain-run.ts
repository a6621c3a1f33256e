import { peekAtBody, unreadRateLimit } from "../classify/quota.ts";
import { onAbort } from "../on-abort.ts";
import { runtime } from "../runtime.ts";
import { oldestMs } from "../tool/answer.ts";
import type { RecordedSpan } from "../tracing/recorded-span.ts";
import { Attempt } from "./attempt.ts";
import type { Admission } from "./breaker.ts";
import type { Call } from "./call.ts";
import { CallGates } from "./call-gates.ts";
import type { StartDecision } from "./decisions.ts";
import { Planner, type Route } from "./planner.ts";
import { judgeAnswer, judgeError, judgeTimeout, type Question, type Verdict } from "./verdict.ts";

/** Either `finished` or `interrupted` is called, once. */
export interface ChainListener {
  finished(call: Call): void;
  /** The caller aborted, or a framework's control-flow error came through. */
  interrupted(call: Call, reason: unknown): void;
  /** An attempt that was given up on has ended after all. It matters only to a write. */
  late?: ((strategy: string, verdict: Verdict) => void) | undefined;
}

interface Flight extends Question {
  readonly start: StartDecision;
  readonly attempt: Attempt;
  readonly admission: Admission | undefined;
  readonly span: RecordedSpan | undefined;
  readonly startedAtMs: number;
}

type Ending = Omit<Verdict, "report">;

const CANCELLED: Ending = {
  outcome: "cancelled",
  completeness: undefined,
  failure: undefined,
  health: "unknown",
};
const timedOut = () => new DOMException("The attempt's time is up.", "TimeoutError");
const notNeeded = () => new DOMException("Another strategy has answered.", "AbortError");

/** Carries out the planner's decisions for one call, with one timer. */
export class ChainRun {
  readonly #call: Call;
  readonly #listener: ChainListener;
  readonly #gates: CallGates;
  readonly #planner: Planner;
  /** By tier, as is `#pages`. A result whose flight is no longer here came late. */
  readonly #flights: (Flight | undefined)[] = [];
  readonly #pages: { input: unknown; continuation: string }[] = [];
  #cancelTimer: (() => void) | undefined;
  #wakeAtMs = Number.POSITIVE_INFINITY;
  #unwatchAbort: (() => void) | undefined;
  #settled = false;

  constructor(call: Call, listener: ChainListener, route: Route) {
    this.#call = call;
    this.#listener = listener;
    this.#gates = new CallGates(call);
    this.#planner = new Planner(route, this.#gates);
  }

  start(): void {
    const { signal } = this.#call;
    if (signal?.aborted) this.#interrupt(signal.reason);
    else if (signal) this.#unwatchAbort = onAbort(signal, () => this.#interrupt(signal.reason));
    this.#advance(this.#call.nowMs - this.#call.startedAtMs);
  }

  #advance(elapsedMs: number): void {
    const call = this.#call;
    // A strategy or an abort listener may abort the whole call from inside this loop.
    while (!this.#settled) {
      const decision = this.#planner.next(elapsedMs);
      if (decision.action === "wait") {
        this.#sleepUntil(decision.untilMs);
        return;
      }
      if (decision.action === "finish") {
        this.#settle();
        this.#listener.finished(call);
        return;
      }
      if (decision.action === "start") this.#launch(decision);
      else if (decision.action === "expire") this.#expire(decision.tier, elapsedMs);
      else if (decision.action === "cancel") this.#cancel(this.#flights[decision.tier], notNeeded);
      else {
        const skip = {
          strategy: call.chain.tier(decision.tier).policy.name,
          reason: decision.reason,
        };
        call.skipped.push(skip);
        call.trace?.skip(skip);
      }
    }
  }

  #sleepUntil(untilMs: number): void {
    // Waking too soon is harmless, and most calls end first: that saves setting a second timer.
    if (this.#wakeAtMs <= untilMs) return;
    const { clock, startedAtMs } = this.#call;
    const wake = () => {
      this.#wakeAtMs = Number.POSITIVE_INFINITY;
      // A timer can fire a moment early by the monotonic clock.
      this.#advance(Math.max(untilMs, this.#tick()));
    };
    this.#cancelTimer?.();
    this.#wakeAtMs = untilMs;
    this.#cancelTimer = clock.setTimer(
      wake,
      Math.max(0, startedAtMs + untilMs - clock.monotonic()),
    );
  }

  /** Reads the clock, and returns the time since the call began. */
  #tick(): number {
    this.#call.nowMs = this.#call.clock.monotonic();
    return this.#call.nowMs - this.#call.startedAtMs;
  }

  #launch(start: StartDecision): void {
    const { chain, trace, input, nowMs } = this.#call;
    const { admission } = this.#gates;
    const tier = chain.tier(start.tier);
    const flight: Flight = {
      policy: chain.policy,
      tier,
      input,
      start,
      attempt: new Attempt(start, this.#call, this.#pages[start.tier]?.continuation),
      admission,
      span: trace?.startAttempt(tier, start, admission),
      startedAtMs: nowMs,
    };
    this.#flights[start.tier] = flight;

    let pending: Promise<unknown>;
    try {
      const { span } = flight;
      pending = Promise.resolve(span ? span.activate(() => this.#run(flight)) : this.#run(flight));
    } catch (error) {
      pending = Promise.reject(error);
    }
    pending.then(
      (returned) => this.#answered(flight, returned),
      (error: unknown) => this.#failed(flight, error),
    );
  }

  #run(flight: Flight): unknown {
    const call = this.#call;
    const { tier, attempt } = flight;
    if (this.#gates.brokenCondition) throw this.#gates.brokenCondition.error;
    const page = this.#pages[tier.index];
    flight.input = page ? page.input : call.gatherer.inputFor(tier);
    if (!runtime.intercept) return tier.code.run(flight.input, attempt);
    const target = { tool: call.chain.name, strategy: tier.policy.name, call, attempt };
    return runtime.intercept(target, () => tier.code.run(flight.input, attempt));
  }

  #answered(flight: Flight, returned: unknown): void {
    if (this.#isLate(flight) && !this.#listener.late) return;
    let verdict: Verdict;
    try {
      verdict = judgeAnswer(flight, returned, this.#call.gatherer, this.#call.clock);
    } catch (error) {
      this.#failed(flight, error);
      return;
    }
    this.#conclude(flight, verdict);
  }

  #failed(flight: Flight, error: unknown): void {
    const refusal = this.#isLate(flight) ? undefined : unreadRateLimit(error);
    if (!refusal) {
      this.#classify(flight, error);
      return;
    }
    const { clock } = this.#call;
    const leftMs = flight.startedAtMs + flight.start.timeoutMs - clock.monotonic();
    void peekAtBody(refusal, clock, leftMs, flight.attempt.signal).then(() =>
      this.#classify(flight, error),
    );
  }

  #classify(flight: Flight, error: unknown): void {
    if (this.#isLate(flight) && !this.#listener.late) return;
    const verdict = judgeError(flight, error, this.#call.chain.classifier);
    if (verdict !== "pass_through") this.#conclude(flight, verdict);
    else if (!this.#isLate(flight)) {
      // A framework interrupts a tool to run it again later, so it has not acted yet.
      this.#tick();
      this.#land(flight, CANCELLED);
      this.#interrupt(error);
    }
  }

  #isLate(flight: Flight): boolean {
    return this.#flights[flight.tier.index] !== flight;
  }

  #conclude(flight: Flight, verdict: Verdict): void {
    const { tier, input } = flight;
    const { answer } = verdict;
    if (this.#isLate(flight)) {
      this.#listener.late?.(tier.policy.name, verdict);
      return;
    }
    const elapsedMs = this.#tick();
    this.#land(flight, verdict);
    if (answer?.continuation !== undefined && tier.policy.maxPages > 1) {
      this.#pages[tier.index] = { input, continuation: answer.continuation };
    }
    if (answer?.isEmpty) this.#call.emptyAsOfMs ??= oldestMs(answer);
    this.#planner.report(tier.index, verdict.report, elapsedMs);
    this.#advance(elapsedMs);
  }

  #expire(tier: number, elapsedMs: number): void {
    const flight = this.#flights[tier];
    if (!flight) return;
    const verdict = judgeTimeout(flight.policy, flight.start.timeoutMs);
    this.#land(flight, verdict);
    this.#planner.report(tier, verdict.report, elapsedMs);
    Attempt.abort(flight.attempt, timedOut);
  }

  #cancel(flight: Flight | undefined, reason: () => unknown): void {
    if (!flight) return;
    this.#land(
      flight,
      flight.policy.effect === "write" ? { ...CANCELLED, outcome: "unknown" } : CANCELLED,
    );
    Attempt.abort(flight.attempt, reason);
  }

  #land(flight: Flight, { outcome, completeness, failure, health }: Ending): void {
    const { attempts, trace, nowMs } = this.#call;
    const { tier, start, admission, span } = flight;
    this.#flights[tier.index] = undefined;
    if (admission && tier.policy.breaker) {
      tier.guards.breaker?.record(admission, health, tier.policy.breaker, nowMs);
    }
    const record = {
      strategy: tier.policy.name,
      tier: tier.index,
      attempt: start.attempt,
      hedge: start.hedge,
      backoffMs: start.backoffMs,
      durationMs: nowMs - flight.startedAtMs,
      outcome,
      completeness: flight.policy.effect === "read" ? completeness : undefined,
      failure,
    };
    attempts.push(record);
    if (outcome === "unknown") this.#call.mayHaveHappened = true;
    if (span) trace?.endAttempt(span, record);
  }

  #interrupt(reason: unknown): void {
    if (this.#settled) return;
    this.#settle();
    this.#tick();
    for (const flight of this.#flights) this.#cancel(flight, () => reason);
    this.#listener.interrupted(this.#call, reason);
  }

  #settle(): void {
    this.#settled = true;
    this.#cancelTimer?.();
    this.#unwatchAbort?.();
  }
}
