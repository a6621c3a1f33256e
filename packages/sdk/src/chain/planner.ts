import type { FailureMode } from "../conventions.ts";
import type { Decision, Gates, Report } from "./decisions.ts";
import type { ChainPolicy, StrategyPolicy } from "./policy.ts";
import { attemptTimeoutMs, backoffMs } from "./timing.ts";

/** One strategy's turn: its attempts and the waits between them. Only hedging runs two at once. */
interface Turn {
  readonly tier: number;
  readonly strategy: StrategyPolicy;
  readonly hedge: boolean;
  attempts: number;
  failures: number;
  pages: number;
  running: boolean;
  /** When the running attempt expires, or the next one starts. */
  dueMs: number;
  backoffMs: number;
}

/** A whole chain or, for a contract's retry, one tier of it. */
export interface Route {
  policy: ChainPolicy;
  onlyTier?: number;
  /** By that tier, earlier in the call. */
  attemptsMade?: number;
  /** The wait that came before. */
  backoffMs?: number;
  /** Once part of an answer has reached the caller, no other attempt can take its place. */
  isCommitted?: () => boolean;
}

const FINISH: Decision = { action: "finish" };

/**
 * Every decision of one call: try, wait, skip, accept. It has no timers and does no I/O, so the
 * same decisions drive a live call and the replay of a recorded one.
 */
export class Planner {
  readonly #policy: ChainPolicy;
  readonly #route: Route;
  readonly #gates: Gates;
  readonly #turns: Turn[] = [];
  #nextTier: number;
  #lastTurnAtMs = 0;
  #hasData = false;
  /** `"gaps"`: an answer was accepted, and only supplements and further pages still run. */
  #wanted: "answer" | "gaps" | "nothing" = "answer";

  constructor(route: Route, gates: Gates) {
    this.#policy = route.policy;
    this.#route = route;
    this.#nextTier = route.onlyTier ?? 0;
    this.#gates = gates;
  }

  /** Call until it says to wait or to finish. */
  next(nowMs: number): Decision {
    let untilMs = Number.POSITIVE_INFINITY;
    for (const turn of this.#turns) {
      if (!this.#wants(turn.strategy, turn.pages > 0)) {
        this.#end(turn);
        return turn.running ? { action: "cancel", tier: turn.tier } : this.next(nowMs);
      }
      if (turn.dueMs <= nowMs) {
        return turn.running ? { action: "expire", tier: turn.tier } : this.#start(turn, nowMs);
      }
      untilMs = Math.min(untilMs, turn.dueMs);
    }

    const upcoming = this.#upcomingStrategy();
    if (this.#turns.length === 0) return upcoming ? this.#open(upcoming, nowMs) : FINISH;
    if (upcoming?.hedgeAfterMs !== undefined) {
      const hedgeAtMs = this.#lastTurnAtMs + upcoming.hedgeAfterMs;
      if (hedgeAtMs <= nowMs) return this.#open(upcoming, nowMs);
      untilMs = Math.min(untilMs, hedgeAtMs);
    }
    return { action: "wait", untilMs };
  }

  /** Says how the running attempt of a tier ended. */
  report(tier: number, report: Report, nowMs: number): void {
    const turn = this.#turns.find((candidate) => candidate.tier === tier);
    if (!turn) return;
    turn.running = false;

    if (report.kind === "failure") {
      if (report.final || this.#route.isCommitted?.()) this.#wanted = "nothing";
      else this.#retry(turn, report.mode, report.retryAfterMs, nowMs);
    } else if (report.kind === "empty") {
      if (turn.strategy.onEmpty === "answer") this.#wanted = this.#hasData ? "gaps" : "nothing";
      this.#end(turn);
    } else {
      this.#hasData = true;
      if (report.accepted) this.#wanted = report.completeness < 1 ? "gaps" : "nothing";
      if (report.hasNextPage && turn.pages + 1 < turn.strategy.maxPages) {
        turn.pages++;
        turn.failures = 0;
        this.#schedule(turn, 0, nowMs);
      } else if (report.accepted || turn.pages > 0) this.#end(turn);
      else this.#retry(turn, "partial", undefined, nowMs);
    }
  }

  #wants(strategy: StrategyPolicy, isPaging: boolean): boolean {
    return this.#wanted === "gaps" ? strategy.supplement || isPaging : this.#wanted === "answer";
  }

  #upcomingStrategy(): StrategyPolicy | undefined {
    if (this.#nextTier > (this.#route.onlyTier ?? Infinity)) return undefined;
    for (; ; this.#nextTier++) {
      const strategy = this.#policy.strategies[this.#nextTier];
      if (!strategy || this.#wants(strategy, false)) return strategy;
    }
  }

  #open(strategy: StrategyPolicy, nowMs: number): Decision {
    const turn: Turn = {
      tier: this.#nextTier++,
      strategy,
      hedge: this.#turns.length > 0,
      attempts: this.#route.attemptsMade ?? 0,
      failures: 0,
      pages: 0,
      running: false,
      dueMs: nowMs,
      backoffMs: this.#route.backoffMs ?? 0,
    };
    this.#turns.push(turn);
    return this.#start(turn, nowMs);
  }

  #start(turn: Turn, nowMs: number): Decision {
    const { tier, hedge } = turn;
    const attempt = turn.attempts + 1;
    const timeoutMs = attemptTimeoutMs(this.#policy, turn.strategy, nowMs);
    const refusal = timeoutMs === undefined ? undefined : this.#gates.refusal(tier, attempt);
    if (timeoutMs === undefined || refusal) {
      this.#end(turn);
      return attempt === 1
        ? { action: "skip", tier, reason: refusal ?? "budget" }
        : this.next(nowMs);
    }
    if (attempt === 1) this.#lastTurnAtMs = nowMs;
    turn.attempts = attempt;
    turn.running = true;
    turn.dueMs = Math.min(nowMs + timeoutMs, this.#policy.budgetMs);
    return { action: "start", tier, attempt, timeoutMs, backoffMs: turn.backoffMs, hedge };
  }

  #retry(turn: Turn, mode: FailureMode, retryAfterMs: number | undefined, nowMs: number): void {
    const { retry } = turn.strategy;
    turn.failures++;
    if (turn.failures < retry.attempts && retry.on.includes(mode)) {
      const waitMs = retryAfterMs ?? backoffMs(retry, turn.failures, this.#gates.random());
      const fits = attemptTimeoutMs(this.#policy, turn.strategy, nowMs + waitMs) !== undefined;
      if (fits && this.#gates.mayRetry(turn.tier)) {
        this.#schedule(turn, waitMs, nowMs);
        return;
      }
    }
    this.#end(turn);
  }

  #schedule(turn: Turn, waitMs: number, nowMs: number): void {
    turn.backoffMs = waitMs;
    turn.dueMs = nowMs + waitMs;
  }

  #end(turn: Turn): void {
    this.#turns.splice(this.#turns.indexOf(turn), 1);
  }
}
