import { formatCountOf } from "../numbers.ts";
import { detect } from "./changes/detect.ts";
import type { Compared } from "./changes/screen.ts";
import { callsOf } from "./evidence.ts";
import { caveatOf, type Expiry, NO_EXPIRY } from "./expiry.ts";
import { rankFindings } from "./findings/rank.ts";
import { undecidedOf } from "./findings/undecided.ts";
import { iso, isoRange, type Periods } from "./periods.ts";
import { type Finding, REVIEW_FORMAT, type Review } from "./schema.ts";
import { availabilityOf } from "./sections/availability.ts";
import { handoffsOf } from "./sections/handoffs.ts";
import { agentCard, toolCard } from "./sections/scorecards.ts";
import { tiersOf } from "./sections/tiers.ts";
import { timeoutsOf } from "./sections/timeouts.ts";
import { budgetsOf, paidFallbacksOf, retriesOf } from "./sections/waste.ts";
import type { Facts, ReviewSource } from "./source.ts";
import { NO_SUMS } from "./sums.ts";
import { clockIn } from "./wording.ts";

export interface ReviewRequest {
  project: string;
  timeZone: string;
  nowMs: number;
  periods: Periods;
  expiry?: Expiry;
}

export async function writeReview(
  source: ReviewSource,
  pendingFacts: Facts | Promise<Facts>,
  { project, timeZone, nowMs, periods, expiry = NO_EXPIRY }: ReviewRequest,
): Promise<Review> {
  const { before, after, weeks } = periods;
  const setting = { periods, clock: clockIn(timeZone) };
  const pending = Promise.all([detect(source, periods), pendingFacts]);
  const [[detection, facts], findings, tiers, tool, agent] = await Promise.all([
    pending,
    pending.then(([detection, facts]) => rankFindings(source, detection, facts, setting)),
    Promise.resolve(pendingFacts).then((facts) => tiersOf(source, facts, setting)),
    source.totals("tool", weeks),
    source.totals("agent", weeks),
  ]);
  const caveat = caveatOf(expiry, periods);
  const undecided = undecidedOf(detection, after, caveat !== undefined);
  const all = (kind: Compared["kind"]) => detection.subjects.filter((one) => one.kind === kind);
  const trendOf = ({ kind, name }: Compared) =>
    ({ tool, agent })[kind].get(name) ?? weeks.map(() => NO_SUMS);

  return {
    format: REVIEW_FORMAT,
    project,
    timeZone,
    writtenAt: iso(nowMs),
    week: periods.week,
    inProgress: periods.inProgress,
    ...isoRange(after),
    previous: isoRange(before),
    summary: summaryOf(findings, detection.subjects.length, undecided.length, caveat),
    findings,
    undecided,
    weeks: weeks.map((week) => ({ week: week.week, ...isoRange(week) })),
    tools: all("tool").map((one) => toolCard(one, trendOf(one), after, facts)),
    agents: all("agent").map((one) => agentCard(one, trendOf(one), after)),
    tiers,
    // It counts the traces that had a failed call, and would take the expired ones for sound.
    availability: after.from < expiry.tracesFromMs ? [] : availabilityOf(facts, after),
    newErrors: facts.errors
      .filter(({ isKnown, firstSeenAtMs }) => !isKnown && firstSeenAtMs >= after.from)
      .map(({ id, tool, message, count, firstSeenAtMs }) => ({
        tool,
        message,
        count,
        firstSeenAt: iso(firstSeenAtMs),
        evidence: callsOf(tool, after, { errorGroup: String(id) }),
      })),
    handoffs: handoffsOf(facts.handoffs),
    budgets: budgetsOf(facts, after),
    retries: retriesOf(facts, after),
    paidFallbacks: paidFallbacksOf(facts, after),
    timeouts: timeoutsOf(facts, after),
  };
}

const NOUNS: [Finding["kind"], string][] = [
  ["regression", "regression"],
  ["outage", "outage"],
  ["failing_primary", "hidden failure"],
  ["improvement", "improvement"],
];

function summaryOf(
  findings: Finding[],
  subjects: number,
  undecided: number,
  caveat?: string,
): string {
  if (subjects === 0) return caveat ?? "No tool or agent ran in either period.";
  const counts = NOUNS.flatMap(([kind, noun]) => {
    const count = findings.filter((finding) => finding.kind === kind).length;
    return count > 0 ? formatCountOf(count, noun) : [];
  });
  if (caveat && counts.length === 0) return caveat;
  if (counts.length === 0 && undecided === subjects) return "There is too little data to compare.";
  const found =
    counts.length > 0
      ? `Found ${new Intl.ListFormat("en-GB").format(counts)}.`
      : "No change was both real and large enough to matter.";
  if (caveat) return `${found} ${caveat}`;
  if (undecided === 0) return found;
  return `${found} For ${undecided} of the ${subjects} tools and agents, the data cannot tell.`;
}
