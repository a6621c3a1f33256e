/** Two weeks of calls, drawn from a seed. */
import { randomLcg, randomNormal } from "d3-random";
import { DAY_MS, HOUR_MS, periodsOf } from "../periods.ts";
import type { Observation } from "../source.ts";

export const NOW = Date.parse("2026-03-20T00:00:00Z");
export const PERIODS = periodsOf({ week: "2026-W11" }, "UTC", NOW);
const WEEK_MS = 7 * DAY_MS;

export interface Traffic {
  /** A week. */
  calls: number;
  sizeOf(random: () => number, session: number): number;
  lengthMs: number;
  /** The share of sessions that take all of a kind of trouble. At 1, calls are independent. */
  troubled: number;
  /** The spread of sessions' own log latency. */
  latencySpread: number;
  /** In days since the first week began. */
  levelsOn(day: number): Partial<typeof USUAL>;
}

const USUAL = { failure: 0.05, fallback: 0.08, partial: 0.06, medianMs: 200 };

export const INDEPENDENT: Traffic = {
  calls: 2000,
  sizeOf: () => 1,
  lengthMs: 0,
  troubled: 1,
  latencySpread: 0,
  levelsOn: () => ({}),
};

const START = PERIODS.before.from;
const cycle = (ms: number) => Math.sin((2 * Math.PI * (ms - START)) / DAY_MS);

/** Neighbouring seeds of a linear generator would give related streams. */
export const seeded = (seed: number) => randomLcg(Math.abs(Math.sin(seed + 1) * 1e4) % 1);

export function drawCalls(seed: number, overrides: Partial<Traffic> = {}): Observation[] {
  const traffic = { ...INDEPENDENT, ...overrides };
  const random = seeded(seed);
  const normal = randomNormal.source(random)();
  const calls: Observation[] = [];
  const busyTime = (from: number, lengthMs: number) => {
    for (;;) {
      const ms = from + random() * lengthMs;
      if (lengthMs < HOUR_MS || random() * 1.8 < 1 + 0.8 * cycle(ms)) return ms;
    }
  };

  let session = 0;
  for (const week of [PERIODS.before, PERIODS.after]) {
    for (let made = 0, index = 0; made < traffic.calls; session++) {
      const size = traffic.sizeOf(random, index++);
      const start = busyTime(week.from, WEEK_MS - traffic.lengthMs);
      const proneness = () => (random() < traffic.troubled ? 1 / traffic.troubled : 0);
      const [toFail, toFallBack, toLack] = [proneness(), proneness(), proneness()];
      const slowness = traffic.latencySpread && normal() * traffic.latencySpread;
      for (let call = 0; call < size; call++, made++) {
        const atMs = busyTime(start, traffic.lengthMs);
        const changed = traffic.levelsOn((atMs - START) / DAY_MS);
        // Trouble follows the load, and comes to its usual level over a day.
        const load = (1 + 0.4 * cycle(atMs)) / 1.16;
        const { failure = USUAL.failure * load, fallback = USUAL.fallback * load } = changed;
        const { partial = USUAL.partial * load, medianMs = USUAL.medianMs * load } = changed;
        const failed = Number(random() < toFail * failure);
        const logMs = Math.log(medianMs) + slowness + 0.5 * normal();
        calls.push({
          atMs,
          session,
          durationMs: Math.round(Math.exp(Math.round(logMs * 50) / 50)),
          failed,
          settled: 1,
          fallbacks: Number(random() < toFallBack * fallback),
          chances: 1,
          shortfall: failed || (random() < toLack * partial ? 0.5 : 0),
          reports: 1,
        });
      }
    }
  }
  return calls;
}

const geometric = (mean: number) => (random) => Math.ceil(-Math.log(1 - random()) * mean);
const short = { sizeOf: geometric(8), lengthMs: 600_000, latencySpread: 0.5 };
const long = { lengthMs: WEEK_MS, latencySpread: 0.5 };

/** Ways in which trouble clusters. At 0.05, nearly every call of a troubled session fails. */
export const CLUSTERINGS: Record<string, Partial<Traffic>> = {
  none: {},
  "short sessions": { ...short, troubled: 0.2 },
  "all or nothing": { ...short, troubled: 0.05 },
  "week-long sessions": { ...long, sizeOf: geometric(40), troubled: 0.1 },
  "a dozen sessions": { ...long, sizeOf: () => 170, troubled: 0.3 },
  "three sessions": { ...long, sizeOf: () => 700, troubled: 0.5 },
  "a few huge sessions": {
    ...short,
    sizeOf: (_, session) => (session < 4 ? 300 : 1),
    troubled: 0.1,
  },
  "heavy-tailed sizes": {
    ...short,
    sizeOf: (random) => Math.min(1500, Math.floor(1 / (1 - random()))),
    troubled: 0.05,
  },
};
