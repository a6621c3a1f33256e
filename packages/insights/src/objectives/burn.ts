/** Error budgets, and alerts on the rate at which they burn. */

import { formatCount, formatCountOf, formatPercent } from "../numbers.ts";
import { DAY_MS, HOUR_MS, MINUTE_MS, type Range } from "../review/periods.ts";
import {
  attainmentOf,
  badShare,
  budgetOf,
  type Events,
  type Objective,
  unitOf,
} from "./objective.ts";
import { cut, lastOf, minuteStart, sumOver } from "./slices.ts";

const BUDGET_MS = 30 * DAY_MS;
const FAST = { longMs: HOUR_MS, shortMs: 5 * MINUTE_MS, burn: 14.4, name: "hour" };
const SLOW = { longMs: 6 * HOUR_MS, shortMs: 30 * MINUTE_MS, burn: 6, name: "6 hours" };
const RULES = [FAST, SLOW];
/** No threshold lies further than this from the budget to 100%, so a loose target can fire. */
const CEILING = 0.9;
/** In a quiet hour one bad call is a high rate, and no outage. */
const MIN_BAD_TO_FIRE = 5;
const MIN_EVENTS_TO_RECOVER = 10;
/** The first of these that has enough events since the alert fired decides its recovery. */
const RECOVERY_WINDOWS_MS = [SLOW.shortMs, FAST.longMs, SLOW.longMs, DAY_MS, 7 * DAY_MS, BUDGET_MS];

export interface Reading {
  objective: Objective;
  nowMs: number;
  /** When its latest alert fired or, if that is over, ended. */
  changedAtMs?: number;
  /** Of `burnSlices`. */
  slices: (Range & Events)[];
}

export interface Standing {
  /** Calls or runs in 30 days. */
  events: number;
  attainment: number | null;
  /** 1 when untouched, and below 0 when overspent. */
  budgetLeft: number | null;
  /** At 1, the budget lasts exactly 30 days. */
  burnRate1h: number | null;
  burnRate6h: number | null;
}

type Moment = Pick<Reading, "nowMs" | "changedAtMs">;

/** The times whose events a reading needs. */
export function burnSlices(moment: Moment): Range[] {
  const windows = [FAST.shortMs, ...RECOVERY_WINDOWS_MS].map((ms) => lastOf(ms, moment.nowMs));
  return cut([...windows, sinceChange(BUDGET_MS, moment)]);
}

export function standingOf(reading: Reading): Standing {
  const burnIn = (ms: number) => {
    const events = recent(reading, ms);
    return events.total > 0 ? badShare(events) / budgetOf(reading.objective) : null;
  };
  const [month, spent] = [recent(reading, BUDGET_MS), burnIn(BUDGET_MS)];
  return {
    events: month.total,
    attainment: attainmentOf(reading.objective, month),
    budgetLeft: spent === null ? null : 1 - spent,
    burnRate1h: burnIn(FAST.longMs),
    burnRate6h: burnIn(SLOW.longMs),
  };
}

/** Why an alert should fire, if one should. What an earlier alert covered cannot fire another. */
export function reasonToFire(reading: Reading): string | undefined {
  const rule = RULES.find(
    (rule) =>
      isBurning(reading, rule) &&
      eventsIn(reading, sinceChange(rule.longMs, reading)).bad >= MIN_BAD_TO_FIRE,
  );
  if (!rule) return undefined;
  const events = recent(reading, rule.longMs);
  const burn = badShare(events) / budgetOf(reading.objective);
  return `In the last ${rule.name}, ${account(reading.objective, events)}. That is ${burn.toFixed(1)} times what the objective allows.`;
}

/**
 * Why a firing alert is over, if it is. It takes good events since the alert, and half the lower
 * threshold in both short windows, so that neither rule can fire again at once.
 */
export function reasonToRecover(reading: Reading): string | undefined {
  const calm = thresholdOf(reading.objective, SLOW.burn) / 2;
  const evidence = RECOVERY_WINDOWS_MS.map((ms) =>
    eventsIn(reading, sinceChange(ms, reading)),
  ).find(({ total }) => total >= MIN_EVENTS_TO_RECOVER);
  if (!evidence) return undefined;
  const windows = [evidence, ...RULES.map(({ shortMs }) => recent(reading, shortMs))];
  if (windows.some((events) => badShare(events) > calm)) return undefined;
  return `Lately, ${account(reading.objective, evidence)}.`;
}

function thresholdOf(objective: Objective, burn: number): number {
  const budget = budgetOf(objective);
  return Math.min(burn * budget, budget + CEILING * (1 - budget));
}

function isBurning(reading: Reading, { longMs, shortMs, burn }: typeof FAST): boolean {
  const threshold = thresholdOf(reading.objective, burn);
  return [longMs, shortMs].every((ms) => badShare(recent(reading, ms)) >= threshold);
}

function sinceChange(ms: number, { nowMs, changedAtMs = -Infinity }: Moment): Range {
  const { from, to } = lastOf(ms, nowMs);
  // Another server's clock may be ahead of this one's.
  return { from: Math.max(from, minuteStart(Math.min(changedAtMs, nowMs))), to };
}

const recent = (reading: Reading, ms: number) => eventsIn(reading, lastOf(ms, reading.nowMs));

function eventsIn({ slices }: Reading, window: Range): Events {
  return {
    total: sumOver(slices, window, ({ total }) => total),
    bad: sumOver(slices, window, ({ bad }) => bad),
  };
}

function account(objective: Objective, events: Events): string {
  const all = formatCountOf(events.total, unitOf(objective));
  const some = `${formatCount(events.bad)} of ${all}`;
  return {
    success: `${some} failed`,
    fallback_rate: `${some} fell back`,
    completeness: `${all} were ${formatPercent(1 - badShare(events))} complete`,
    latency: `${some} took too long`,
  }[objective.metric];
}
