/** Where no finding means "cannot tell" rather than "no change". */

import { formatCount, formatCountOf } from "../../numbers.ts";
import { type Detection, MAX_EXAMINED } from "../changes/detect.ts";
import type { Compared } from "../changes/screen.ts";
import { namesOf, pageOf } from "../evidence.ts";
import type { Range } from "../periods.ts";
import type { Undecided } from "../schema.ts";
import { movement, nameOfMetric } from "../wording.ts";

/** With fewer, even a rise from 5% to 20% would usually go unseen. */
const FEW_CALLS = 200;
/** About where a change would be reported, were calls independent. */
const STRIKING_Z = 4;

export function undecidedOf(detection: Detection, period: Range, hasExpired: boolean): Undecided[] {
  return detection.subjects.flatMap((subject) => {
    const doubt = doubtOf(subject, detection, hasExpired);
    return doubt ? { ...namesOf(subject), ...doubt, evidence: pageOf(subject, period) } : [];
  });
}

function doubtOf(
  subject: Compared,
  { examined, confirmed, unexamined }: Detection,
  hasExpired: boolean,
): Pick<Undecided, "reason" | "sentence"> | undefined {
  const { kind, name, before, after } = subject;
  const noun = kind === "tool" ? "call" : "run";
  const volume = `${name} had ${formatCountOf(after.count, noun)}, against ${formatCount(before.count)} in the period before`;
  if (after.count === 0) return { reason: "silent", sentence: `${volume}.` };
  if (before.count === 0) {
    return { reason: "no_baseline", sentence: `${volume}, so there is nothing to compare.` };
  }
  if (unexamined.includes(subject)) {
    const sentence = `${name} may have changed, but only the ${MAX_EXAMINED} clearest suspects are tested.`;
    return { reason: "not_examined", sentence };
  }

  const seen = examined.find((one) => one.kind === kind && one.name === name);
  if (seen?.tests.some((test) => confirmed.has(test))) return undefined;
  const measure = seen?.tests.find(({ z }) => z >= STRIKING_Z)?.measure;
  if (seen && measure) {
    const figures = { before: measure.valueOf(seen.before), after: measure.valueOf(seen.after) };
    const where = hasExpired ? "retention has left too few sessions" : "over too few sessions";
    const sentence = `The ${nameOfMetric(measure)} of ${name} ${movement({ ...measure, ...figures })}, but ${where} to tell that from chance.`;
    return { reason: "few_sessions", sentence };
  }
  if (Math.min(before.count, after.count) >= FEW_CALLS) return undefined;
  return { reason: "few_calls", sentence: `${volume}: too few to show any but a large change.` };
}
