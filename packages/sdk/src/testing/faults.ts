import { SettingsCheck } from "../chain/settings-check.ts";
import { type Effect, MODEL_CHAIN } from "../conventions.ts";
import { type Interceptor, runtime } from "../runtime.ts";
import { sleep } from "../sleep.ts";
import { partial, toAnswer, type WeakGrounding, weak } from "../tool/answer.ts";
import { seededRandom } from "./seeded-random.ts";

/** Which attempts a fault hits. Whatever is left out matches all, but a model must be named. */
export interface FaultTarget {
  /** Every tool with this effect, or every model of `runAgent`. */
  kind?: Effect | "model";
  tool?: string;
  strategy?: string;
  /** The tool's nth call since the faults were injected, from 1. */
  call?: number | number[];
  /** The nth attempt of the strategy within its call, from 1. */
  attempt?: number | number[];
  /** The share of matching attempts, chosen by the seed. */
  rate?: number;
}

export type Fault =
  /** Answers with this HTTP status, and does not run. */
  | { status: number; retryAfterMs?: number }
  /** Throws this, and does not run. */
  | { error: unknown }
  /** Never answers, and ignores its signal. */
  | { hang: true }
  /** Runs after this delay. */
  | { slowMs: number }
  /** Runs, and returns this share: the start of an array, or else the same data marked partial. */
  | { partial: number }
  /** Runs, and marks its data as weakly grounded. */
  | { weak: WeakGrounding }
  /** Runs to its end, and then the connection resets. */
  | { loseResponse: true };

export type FaultRule = FaultTarget & Fault;

export interface InjectedFaults {
  /** How many attempts have been hit. A test should check that this is not 0. */
  readonly hits: number;
  restore(): void;
}

const FAULTS = ["status", "error", "hang", "slowMs", "partial", "weak", "loseResponse"];
const OTHER_KEYS = ["kind", "tool", "strategy", "call", "attempt", "rate", "retryAfterMs"];

/** Makes strategies misbehave until `restore` is called. The first rule that matches applies. */
export function injectFaults(rules: FaultRule[], { seed = 1 } = {}): InjectedFaults {
  rules.forEach(checkRule);
  const previous = runtime.intercept;
  const random = seededRandom(seed);
  const numberOf = callNumbering();
  let hits = 0;

  const intercept: Interceptor = (target, strategy) => {
    const run = previous ? () => previous(target, strategy) : strategy;
    const call = numberOf(target.tool, target.call);
    const kind = target.tool === MODEL_CHAIN ? "model" : target.call.chain.policy.effect;
    const rule = rules.find(
      (candidate) =>
        (kind !== "model" || isAimed(candidate)) &&
        matches(candidate.kind, kind) &&
        matches(candidate.tool, target.tool) &&
        matches(candidate.strategy, target.strategy) &&
        matches(candidate.call, call) &&
        matches(candidate.attempt, target.attempt.attempt) &&
        (candidate.rate === undefined || random() < candidate.rate),
    );
    if (!rule) return run();
    hits++;
    return misbehave(rule, run, target.attempt.signal);
  };
  runtime.intercept = intercept;

  return {
    get hits() {
      return hits;
    },
    restore() {
      runtime.intercept = previous;
    },
  };
}

async function misbehave(fault: Fault, run: () => unknown, signal: AbortSignal): Promise<unknown> {
  if ("error" in fault) throw fault.error;
  if ("hang" in fault) return new Promise(() => {});
  if ("slowMs" in fault) return sleep(fault.slowMs, signal).then(run);
  if ("status" in fault) {
    const { status, retryAfterMs } = fault;
    const headers =
      retryAfterMs === undefined ? {} : { "retry-after": String(retryAfterMs / 1000) };
    throw Object.assign(new Error(`Injected HTTP ${status}`), { status, headers });
  }

  const answer = toAnswer(await run());
  if ("loseResponse" in fault) {
    throw Object.assign(new Error("Injected connection reset"), { code: "ECONNRESET" });
  }
  if ("weak" in fault) return weak(answer, fault.weak);
  const { data } = answer;
  const kept = Array.isArray(data)
    ? data.slice(0, Math.floor(data.length * fault.partial + 1e-9))
    : data;
  return partial({ ...answer, data: kept }, { completeness: fault.partial });
}

function isAimed({ kind, tool, strategy }: FaultTarget): boolean {
  return (kind ?? tool ?? strategy) !== undefined;
}

function matches<Value>(wanted: Value | Value[] | undefined, actual: Value): boolean {
  return (
    wanted === undefined || (Array.isArray(wanted) ? wanted.includes(actual) : wanted === actual)
  );
}

function callNumbering(): (tool: string, call: object) => number {
  const counts = new Map<string, number>();
  const numbers = new WeakMap<object, number>();
  return (tool, call) => {
    const known = numbers.get(call);
    if (known) return known;
    const number = (counts.get(tool) ?? 0) + 1;
    counts.set(tool, number);
    numbers.set(call, number);
    return number;
  };
}

function checkRule(rule: FaultRule, index: number): void {
  const check = new SettingsCheck(`injectFaults, rule ${index + 1}`);
  check.knownKeys(rule, [...FAULTS, ...OTHER_KEYS]);
  check.that(
    FAULTS.filter((fault) => fault in rule).length === 1,
    `give exactly one of ${FAULTS.join(", ")}`,
  );
  if (rule.kind !== undefined) check.oneOf("kind", rule.kind, ["read", "write", "model"]);
  check.number("rate", rule.rate, 0, 1);
  if ("partial" in rule) check.number("partial", rule.partial, 0, 1);
}
