import { formatCountOf } from "../../numbers.ts";
import { rateOf } from "../../statistics/share.ts";
import type { Examined } from "../changes/examine.ts";
import type { Measure } from "../changes/measures.ts";
import { badOnes, namesOf } from "../evidence.ts";
import { holds, iso, joined, overlap } from "../periods.ts";
import type { Change } from "../schema.ts";
import type { ReviewSource } from "../source.ts";
import { addUp } from "../sums.ts";
import { movement, nameOfMetric } from "../wording.ts";
import { findCause, NO_CAUSE } from "./cause.ts";
import { type Draft, GRAVITY, type Setting } from "./draft.ts";

/** An outage's `before` is the rest of its period, and its `after` is the outage itself. */
export function tellOutages(source: ReviewSource, subject: Examined, setting: Setting): Draft[] {
  const { periods, clock } = setting;
  return subject.outages.map((outage) => {
    const isEarlier = holds(periods.before, outage.from);
    const [period, usual] = isEarlier
      ? [periods.before, subject.before]
      : [periods.after, subject.after];
    const slots = subject.slots.filter((slot) => overlap(slot, period));
    const during = addUp(slots.flatMap((slot) => (overlap(slot, outage) ? slot.sums : [])));
    const steady = slots.filter((slot) => !subject.outages.some((one) => overlap(slot, one)));
    const hasEnded = steady.some(({ from, sums }) => from >= outage.to && sums.count > 0);
    const changeOf = (measure: Measure): Change => ({
      metric: measure.metric,
      percentile: measure.percentile,
      before: measure.valueOf(usual),
      after: measure.valueOf(during),
      evidence: badOnes(subject, outage, measure),
    });

    const [measure, ...others] = outage.measures;
    const [change, related] = [changeOf(measure), others.map(changeOf)];
    const { bad, of } = measure.shareOf(during);
    const kind = isEarlier ? "earlier_outage" : "outage";
    const when = hasEnded
      ? `from about ${clock(outage.from)} to ${clock(outage.to)}`
      : `from about ${clock(outage.from)}, with no recovery seen by the end of the period`;
    const size = formatCountOf(during.count, subject.kind === "tool" ? "call" : "run");
    return {
      impact: (bad - rateOf(measure.shareOf(usual)) * of) * GRAVITY[measure.metric],
      explain: () =>
        findCause(source, { subject, measure, sign: 1, usual: joined(steady), changed: [outage] }),
      finding: {
        ...change,
        ...namesOf(subject),
        id: `${kind}:${iso(outage.from)}:${subject.name}`,
        kind,
        headline: `${isEarlier ? "In the period before, " : ""}${subject.name} had an outage ${when}.`,
        details: [
          `Over its ${size}, the ${nameOfMetric(change)} ${movement(change)}.`,
          ...related.map((other) => `With it, the ${nameOfMetric(other)} ${movement(other)}.`),
        ],
        beganAt: iso(outage.from),
        endedAt: hasEnded ? iso(outage.to) : null,
        cause: NO_CAUSE,
        pValue: outage.p,
        related,
      },
    };
  });
}
