import { holm } from "../../statistics/holm.ts";
import { DAY_MS, type Periods, slice } from "../periods.ts";
import type { ReviewSource } from "../source.ts";
import { addUp } from "../sums.ts";
import { type ChangeTest, type Examined, examineAll } from "./examine.ts";
import { type Compared, comparable, hasOddDay, suspectChanges } from "./screen.ts";

/** Together, the chance that a review of two like periods reports anything. */
const ALPHA = { changes: 0.008, outages: 0.002 };

/** These bound the work, however much is stored. Rows are for each period. */
export const MAX_EXAMINED = 24;
const ROWS = { shared: 16_000, least: 2500, most: 8000 };

export interface Detection {
  /** Every tool and agent that ran in either period, outages included. */
  subjects: Compared[];
  examined: Examined[];
  confirmed: Set<ChangeTest>;
  /** Suspects past the limit. */
  unexamined: Compared[];
}

export async function detect(source: ReviewSource, periods: Periods): Promise<Detection> {
  const subjects = await readSubjects(source, periods);
  const comparisons = subjects.reduce((total, subject) => total + comparable(subject).length, 0);
  const suspects = subjects
    .map((subject) => ({ subject, z: Math.max(0, ...suspectChanges(subject).map(({ z }) => z)) }))
    .filter(({ subject, z }) => z > 0 || hasOddDay(subject, subject.days))
    .sort((a, b) => b.z - a.z);

  const allowance = {
    rows: Math.max(ROWS.least, Math.min(Math.floor(ROWS.shared / suspects.length), ROWS.most)),
    outageAlpha: ALPHA.outages / Math.max(comparisons, subjects.length),
  };
  const clearest = suspects.slice(0, MAX_EXAMINED).map(({ subject }) => subject);
  const examined = await examineAll(source, clearest, periods, allowance);
  const tests = examined.flatMap((subject) => subject.tests);
  return {
    subjects,
    examined,
    confirmed: new Set(holm(tests, comparisons, ALPHA.changes)),
    unexamined: suspects.slice(MAX_EXAMINED).flatMap(({ subject, z }) => (z > 0 ? subject : [])),
  };
}

async function readSubjects(source: ReviewSource, { before, after }: Periods) {
  const daysBefore = slice(before, DAY_MS);
  const ranges = [...daysBefore, ...slice(after, DAY_MS)];
  const read = async (kind: Compared["kind"]) =>
    [...(await source.totals(kind, ranges))].map(([name, days]) => ({
      kind,
      name,
      days,
      before: addUp(days.slice(0, daysBefore.length)),
      after: addUp(days.slice(daysBefore.length)),
    }));
  return (await Promise.all([read("tool"), read("agent")]))
    .flat()
    .filter((subject) => subject.before.count + subject.after.count > 0)
    .sort((a, b) => b.after.count - a.after.count || (a.name < b.name ? -1 : 1));
}
