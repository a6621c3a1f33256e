/** The close look at one suspect: its history by the hour, and its calls by session. */
import { compareSessions } from "../../statistics/clustered.ts";
import { rateOf } from "../../statistics/share.ts";
import { holds, type Periods, type Range, slotsOf } from "../periods.ts";
import type { ReviewSource, Subject } from "../source.ts";
import { addUp, NO_SUMS } from "../sums.ts";
import { bySession, type Measure, outageMeasures, type Session, sessionsOf } from "./measures.ts";
import { findOutages, MAX_OUTAGE_SLOTS, type Outage } from "./outages.ts";
import { type Slot, windowsOf } from "./sample.ts";
import { type Compared, suspectChanges } from "./screen.ts";

/** `before` and `after` leave the outages out. */
export interface Examined extends Compared {
  /** Of both periods, outages included. */
  slots: Slot[];
  outages: Outage[];
  tests: ChangeTest[];
}

export interface ChangeTest {
  measure: Measure;
  /** 1 for worse and -1 for better. */
  sign: number;
  p: number;
  /** Were calls independent. */
  z: number;
}

export interface Allowance {
  /** Calls to read of each period. */
  rows: number;
  /** The chance of a false outage, for one measure of this subject. */
  outageAlpha: number;
}

/** The histories of all the tools are read at once, as are those of the agents. */
export async function examineAll(
  source: ReviewSource,
  subjects: Subject[],
  periods: Periods,
  allowance: Allowance,
): Promise<Examined[]> {
  const ranges = [periods.before, periods.after].flatMap((range) => slotsOf(range, periods.after));
  function read(kind: Subject["kind"]) {
    const names = subjects.flatMap((subject) => (subject.kind === kind ? subject.name : []));
    return names.length > 0 ? source.totals(kind, ranges, names) : undefined;
  }
  const [tool, agent] = await Promise.all([read("tool"), read("agent")]);
  return Promise.all(
    subjects.map(({ kind, name }) => {
      const history = { tool, agent }[kind]?.get(name);
      const slots = ranges.map(({ from, to }, at) => ({
        from,
        to,
        sums: history?.[at] ?? NO_SUMS,
      }));
      return examine(source, { kind, name }, slots, periods, allowance);
    }),
  );
}

async function examine(
  source: ReviewSource,
  subject: Subject,
  allSlots: Slot[],
  periods: Periods,
  { rows, outageAlpha }: Allowance,
): Promise<Examined> {
  const measures = outageMeasures(subject.kind, addUp(allSlots.map(({ sums }) => sums)));
  // The search picks the worst of all the stretches that it might have.
  const alpha = outageAlpha / (allSlots.length * MAX_OUTAGE_SLOTS);

  async function look(period: Range) {
    const slots = allSlots.filter(({ from }) => holds(period, from));
    let observed: Promise<Session[]> | undefined;
    const sessions = () => {
      observed ??= source.observe(subject, windowsOf(period, slots, rows)).then(sessionsOf);
      return observed;
    };
    const outages = await findOutages({ slots, allSlots, sessions }, measures, alpha);
    const isSteady = (ms: number) => !outages.some((outage) => holds(outage, ms));
    return {
      outages,
      sums: addUp(slots.flatMap(({ from, sums }) => (isSteady(from) ? sums : []))),
      sharesOf: async (measure: Measure) => bySession(await sessions(), measure, isSteady),
    };
  }
  const [before, after] = await Promise.all([look(periods.before), look(periods.after)]);

  const steady = { ...subject, before: before.sums, after: after.sums };
  const tests = suspectChanges(steady).map(async ({ measure, z }) => {
    const rise = rateOf(measure.shareOf(after.sums)) - rateOf(measure.shareOf(before.sums));
    const shares = await Promise.all([before.sharesOf(measure), after.sharesOf(measure)]);
    const test = compareSessions(...shares);
    return { measure, z, sign: Math.sign(rise), p: test.z * rise > 0 ? test.p : 1 };
  });
  const outages = [...before.outages, ...after.outages];
  return { ...steady, slots: allSlots, outages, tests: await Promise.all(tests) };
}
