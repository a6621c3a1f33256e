import { minus, NOTHING, rateOf, totalOf } from "../../statistics/share.ts";
import { changedStretch } from "../../statistics/stretches.ts";
import type { ChangeTest, Examined } from "../changes/examine.ts";
import { badOnes, namesOf } from "../evidence.ts";
import { DAY_MS, holds, iso, joined, overlap, type Range } from "../periods.ts";
import type { Change } from "../schema.ts";
import type { ReviewSource } from "../source.ts";
import { addUp } from "../sums.ts";
import { formatMetric, movement, nameOfMetric } from "../wording.ts";
import { findCause, NO_CAUSE } from "./cause.ts";
import { type Draft, GRAVITY, type Setting } from "./draft.ts";

type Located = ReturnType<typeof locate>;

/** One finding for each of a subject's changes that no graver one accounts for. */
export function tellChanges(
  source: ReviewSource,
  subject: Examined,
  tests: ChangeTest[],
  setting: Setting,
): Draft[] {
  const groups: { lead: Located; related: Located[] }[] = [];
  for (const change of tests.map((test) => locate(subject, test, setting))) {
    const group = groups.find(({ lead, related }) =>
      [lead, ...related].some((other) => accountsFor(other, change)),
    );
    if (group) group.related.push(change);
    else groups.push({ lead: change, related: [] });
  }
  return groups.map(({ lead, related }) => draftOf(source, subject, lead, related, setting));
}

function locate({ slots, outages }: Examined, test: ChangeTest, { periods }: Setting) {
  const isSteady = (slot: Range) => !outages.some((outage) => overlap(outage, slot));
  const series = slots.map((slot) => (isSteady(slot) ? test.measure.shareOf(slot.sums) : NOTHING));
  const boundary = slots.findIndex(({ from }) => holds(periods.after, from));
  const { start, end } = changedStretch(series, boundary, test.sign);
  const inside = totalOf(series.slice(start, end));
  const changed = slots.slice(start, end).filter(isSteady);
  return {
    ...test,
    from: slots[start]?.from ?? periods.after.from,
    endedAt: series.slice(end).some(({ of }) => of > 0) ? slots[end]?.from : undefined,
    changed,
    usual: slots.filter((slot, index) => isSteady(slot) && (index < start || index >= end)),
    step: Math.abs(rateOf(inside) - rateOf(minus(totalOf(series), inside))),
  };
}

/** They go the same way at about the same time, and the first touches enough calls. */
function accountsFor(first: Located, second: Located): boolean {
  if (first.sign !== second.sign) return false;
  if (first.measure.metric === second.measure.metric) return true;
  return Math.abs(first.from - second.from) <= 2 * DAY_MS && first.step >= second.step / 2;
}

function draftOf(
  source: ReviewSource,
  subject: Examined,
  lead: Located,
  others: Located[],
  setting: Setting,
): Draft {
  const { before, after } = setting.periods;
  const changeOf = ({ measure, sign }: Located): Change => ({
    metric: measure.metric,
    percentile: measure.percentile,
    before: measure.valueOf(subject.before),
    after: measure.valueOf(subject.after),
    evidence: badOnes(subject, sign > 0 ? after : before, measure),
  });
  const impactOf = ({ measure }: Located) => {
    const [was, is] = [measure.shareOf(subject.before), measure.shareOf(subject.after)];
    return Math.abs(is.bad - rateOf(was) * is.of) * GRAVITY[measure.metric];
  };
  const { measure, sign } = lead;
  const kind = sign > 0 ? "regression" : "improvement";
  const [change, related] = [changeOf(lead), others.map(changeOf)];
  const contrast = { subject, measure, sign, usual: joined(lead.usual) };
  return {
    impact: Math.max(...[lead, ...others].map(impactOf)),
    explain: () => findCause(source, { ...contrast, changed: joined(lead.changed) }),
    finding: {
      ...change,
      ...namesOf(subject),
      id: `${kind}:${measure.metric}:${subject.name}`,
      kind,
      headline: `The ${nameOfMetric(change)} of ${subject.name} ${movement(change)}.`,
      details: [
        timing(lead, setting),
        ...related.map((other) => `With it, the ${nameOfMetric(other)} ${movement(other)}.`),
        ...(subject.outages.length > 0 ? ["These figures leave out the hours of outage."] : []),
      ],
      beganAt: iso(lead.from),
      endedAt: lead.endedAt === undefined ? null : iso(lead.endedAt),
      cause: NO_CAUSE,
      pValue: lead.p,
      related,
    },
  };
}

function timing({ from, endedAt, measure, changed }: Located, { periods, clock }: Setting): string {
  const level = formatMetric(measure.metric, measure.valueOf(addUp(changed.map((s) => s.sums))));
  if (endedAt !== undefined) {
    return `It was ${level} from about ${clock(from)} until ${clock(endedAt)}, and then went back.`;
  }
  return from === periods.after.from
    ? `It had begun by about ${clock(from)}, the start of the period.`
    : `It began around ${clock(from)}, and has been ${level} since.`;
}
