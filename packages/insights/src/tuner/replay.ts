import type { FailureMode, Outcome, SkipReason } from "@belay/sdk/conventions";
import { actionFor, type ChainPolicy } from "@belay/sdk/protocol";
import {
  backoffMs,
  type Gates,
  lastFailed,
  Planner,
  type Route,
  retryOnceRoute,
  type StartDecision,
  vouchedEmpty,
} from "@belay/sdk/replay";
import { Gathering } from "./gathering.ts";
import type { Circumstances, Step } from "./steps.ts";
import { type Case, HANGS, type Reply, type Witness } from "./witness.ts";

/** Real timers drift, so to outlast a record by this little is not to outlast it. */
export const withDrift = (durationMs: number) => durationMs * 1.005 + 5;

/** A tool may retry until its budget ends, and a guess that fails at once would never get there. */
const MAX_ATTEMPTS = 100;

export interface PlayedAttempt {
  tier: number;
  attempt: number;
  hedge: boolean;
  outcome: Outcome;
  failure: FailureMode | undefined;
  own: Step | undefined;
  reply: Reply;
}

export interface Played {
  outcome: Outcome;
  completeness: number;
  durationMs: number;
  attempts: PlayedAttempt[];
  /** The tiers that have a part in the answer. */
  serving: readonly number[];
}

interface Flight {
  start: StartDecision;
  asked: Circumstances;
  startedAtMs: number;
  own: Step | undefined;
  reply: Reply;
}

/** Carries out the SDK planner's decisions for one call, with records in the place of strategies. */
export class Replay implements Gates {
  readonly #policy: ChainPolicy;
  readonly #case: Case;
  readonly #witness: Witness;
  readonly #gathering: Gathering;
  readonly #flights: Flight[] = [];
  readonly #log: PlayedAttempt[] = [];
  readonly #skipped: { reason: SkipReason }[] = [];
  #nowMs: number;

  constructor(policy: ChainPolicy, recorded: Case, witness: Witness) {
    this.#policy = policy;
    this.#case = recorded;
    this.#witness = witness;
    this.#gathering = new Gathering(policy, recorded, witness);
    this.#nowMs = recorded.call.attempts[0]?.offsetMs ?? 0;
  }

  play(): Played {
    const outcome = this.#follow({ policy: this.#policy });
    const retry = this.#retryOnce(outcome);
    if (retry) this.#nowMs += retry.backoffMs;
    const last = retry ? this.#follow(retry) : outcome;
    const completeness = last === "empty" ? 1 : (this.#gathering.completeness ?? 0);
    const { serving } = this.#gathering;
    return { outcome: last, completeness, durationMs: this.#nowMs, attempts: this.#log, serving };
  }

  refusal(tier: number, attempt: number): SkipReason | undefined {
    if (attempt > 1 || this.#own(tier, attempt)) return undefined;
    const name = this.#policy.strategies[tier]?.name;
    const reason = this.#case.call.skips.find(({ strategy }) => strategy === name)?.reason;
    return reason && reason !== "budget" ? reason : this.#witness.refusal(this.#ask(tier, attempt));
  }

  mayRetry(): boolean {
    if (this.#log.length >= MAX_ATTEMPTS) return false;
    const own = this.#log.at(-1)?.own;
    return own?.nextBackoffMs !== undefined || this.#witness.mayRetry(own);
  }

  random(): number {
    const last = this.#log.at(-1);
    const sincePage = this.#log.findLast(
      ({ tier, reply }) => tier === last?.tier && reply.hasNextPage,
    );
    return this.#jitter(last?.own, (last?.attempt ?? 1) - (sincePage?.attempt ?? 0));
  }

  /** The share of its limit that the recorded wait was. */
  #jitter(own: Step | undefined, failures: number): number {
    const retry = own && this.#case.policy.strategies[own.tier]?.retry;
    if (!retry || own.nextBackoffMs === undefined) return this.#witness.jitter(own);
    return Math.min(1, (own.nextBackoffMs + 0.5) / backoffMs(retry, failures, 1));
  }

  #follow(route: Route): Outcome {
    const planner = new Planner(route, this);
    for (;;) {
      const decision = planner.next(this.#nowMs);
      if (decision.action === "finish") return this.#outcome();
      if (decision.action === "start") this.#launch(decision);
      else if (decision.action === "skip") this.#skipped.push(decision);
      else if (decision.action === "wait") this.#wait(planner, decision.untilMs);
      else {
        const flight = this.#flights.find(({ start }) => start.tier === decision.tier);
        if (flight && decision.action === "expire") this.#expire(planner, flight);
        else if (flight) this.#land(flight, { ...HANGS, outcome: "cancelled", failure: undefined });
      }
    }
  }

  #own(tier: number, attempt: number): Step | undefined {
    return this.#case.steps.find((step) => step.tier === tier && step.attempt === attempt);
  }

  #ask(tier: number, attempt: number): Circumstances {
    const before = this.#log.findLast((played) => attempt === 1 || played.tier === tier);
    const isSupplement = this.#policy.strategies[tier]?.supplement === true;
    const isNarrowed = isSupplement && (this.#gathering.completeness ?? 0) > 0;
    return { tier, attempt, after: before?.failure, isNarrowed };
  }

  #launch(start: StartDecision): void {
    const asked = this.#ask(start.tier, start.attempt);
    const own = this.#own(start.tier, start.attempt);
    const reply = this.#witness.reply(asked, own);
    this.#flights.push({ start, asked, startedAtMs: this.#nowMs, own, reply });
  }

  /** Moves on to the next reply, the end of a record that was cut short, or the planner's time. */
  #wait(planner: Planner, untilMs: number): void {
    let next: Flight | undefined;
    let atMs = untilMs;
    for (const flight of this.#flights) {
      const { isCutShort, durationMs } = flight.reply;
      const dueMs = flight.startedAtMs + (isCutShort ? withDrift(durationMs) : durationMs);
      if (dueMs < atMs) [next, atMs] = [flight, dueMs];
    }
    this.#nowMs = Math.max(this.#nowMs, atMs);
    if (this.#flights.length === 0) this.#nowMs += this.#log.at(-1)?.own?.waitLateMs ?? 0;
    if (!next) return;
    if (next.reply.isCutShort) next.reply = this.#witness.outlast(next.asked, next.reply);
    else this.#report(planner, next, next.reply);
  }

  #expire(planner: Planner, flight: Flight): void {
    const outcome = this.#policy.effect === "write" ? "unknown" : "failed";
    this.#report(planner, flight, { ...HANGS, outcome });
  }

  #report(planner: Planner, flight: Flight, reply: Reply): void {
    this.#nowMs += flight.own?.lateMs ?? 0;
    const report = this.#gathering.reportOf(flight.asked, reply);
    const shortfall = report.kind === "data" && !report.accepted ? "partial" : undefined;
    this.#land(flight, reply, report.kind === "failure" ? report.mode : shortfall);
    planner.report(flight.start.tier, report, this.#nowMs);
  }

  #land(flight: Flight, reply: Reply, failure?: FailureMode): void {
    const { tier, attempt, hedge } = flight.start;
    this.#flights.splice(this.#flights.indexOf(flight), 1);
    this.#log.push({
      tier,
      attempt,
      hedge,
      outcome: reply.outcome,
      failure,
      own: flight.own,
      reply,
    });
  }

  #outcome(): Outcome {
    const { completeness } = this.#gathering;
    if (!completeness && vouchedEmpty(this.#policy, this.#log, this.#skipped)) return "empty";
    if (completeness !== undefined) return completeness === 1 ? "ok" : "partial";
    const doubted = this.#log.findLast(({ outcome }) => outcome === "unknown");
    if (!doubted) return "failed";
    if (!this.#policy.contract.reconciles) return "unknown";
    if (doubted.own?.outcome !== "unknown") {
      return this.#witness.reconciles(doubted.tier) ? "ok" : "unknown";
    }
    return doubted.own.nextBackoffMs === undefined ? this.#case.call.outcome : "unknown";
  }

  #retryOnce(outcome: Outcome) {
    if (outcome !== "failed" && outcome !== "unknown") return undefined;
    const last = lastFailed(this.#policy, this.#log);
    if (!last || last.reply.isFinal) return undefined;
    const isTimeout = this.#policy.effect === "read" && last.failure === "timeout";
    const situation = outcome === "unknown" ? outcome : isTimeout ? "timeout" : "error";
    if (actionFor(this.#policy, situation) !== "retry_once") return undefined;
    const failed = { ...last, retryAfterMs: last.reply.retryAfterMs };
    return retryOnceRoute(this.#policy, failed, this.#nowMs, () => this.#jitter(last.own, 1));
  }
}
