import { gfmToMarkdown } from "mdast-util-gfm";
import { toMarkdown } from "mdast-util-to-markdown";
import type { Meeting } from "../meeting/schema.ts";
import { describeSnapshot } from "../meeting/wording.ts";
import { formatCount } from "../numbers.ts";
import { pathOf } from "../review/evidence.ts";
import type { Finding, Review } from "../review/schema.ts";
import { clockIn } from "../review/wording.ts";
import { availability, tiers } from "./dependencies.ts";
import { budgets, handoffs, newErrors, paidFallbacks, retries } from "./loose-ends.ts";
import { actionItems, notes } from "./meeting.ts";
import { heading, link, list, paragraph, section, strong } from "./nodes.ts";
import { failures, lesserAnswers, scorecards, trends } from "./scorecards.ts";
import type { Writer } from "./writer.ts";

export type { BlockContent as Block, PhrasingContent as Phrase } from "mdast";
export { isEmptySection, textOf } from "./nodes.ts";
export { AGENT_COLUMNS, TOOL_COLUMNS } from "./scorecards.ts";

export const FINDING_KINDS: Record<Finding["kind"], string> = {
  regression: "Regression",
  outage: "Outage",
  failing_primary: "Hidden failure",
  improvement: "Improvement",
  earlier_outage: "Earlier outage",
};

/** `url` is the dashboard's, for the links to the evidence. */
export function reviewMarkdown(
  review: Review & { meeting?: Meeting | null },
  { url }: { url: string },
): string {
  const { project, week, timeZone, meeting } = review;
  const { findings, undecided, ...others } = writeSections(review, url);
  const children = [
    heading(1, `Reliability review of ${project}${week ? `, ${week}` : ""}`),
    paragraph(describePeriods(review)),
    ...(meeting?.finalised ? [paragraph(describeSnapshot(meeting.finalised, timeZone))] : []),
    paragraph(review.summary),
    ...findings,
    ...undecided,
    ...(meeting ? [...actionItems(meeting, writerOf(review, url)), ...notes(meeting)] : []),
    ...Object.values(others).flat(),
  ];
  return toMarkdown(
    { type: "root", children },
    // Padding would make every row as wide as the longest link.
    { bullet: "-", extensions: [gfmToMarkdown({ tablePipeAlign: false })] },
  );
}

/** Each is a heading and its content. The dashboard draws them too. */
export function writeSections(review: Review, url: string) {
  const writer = writerOf(review, url);
  return {
    findings: findings(review, writer),
    undecided: undecided(review, writer),
    timeouts: timeouts(review, writer),
    handoffs: handoffs(review, writer),
    scorecards: scorecards(review, writer),
    failures: failures(review, writer),
    lesserAnswers: lesserAnswers(review, writer),
    tiers: tiers(review, writer),
    availability: availability(review, writer),
    newErrors: newErrors(review, writer),
    budgets: budgets(review, writer),
    retries: retries(review, writer),
    paidFallbacks: paidFallbacks(review, writer),
    trends: trends(review),
  };
}

function writerOf({ project, timeZone }: Review, url: string): Writer {
  const cite: Writer["cite"] = (text, evidence) => link(text, url + pathOf(evidence, project));
  return {
    cite,
    count: ({ count, evidence }) => (count > 0 ? cite(formatCount(count), evidence) : "0"),
    clock: clockIn(timeZone),
  };
}

export function describePeriods(review: Review): string {
  const { timeZone, inProgress, previous } = review;
  const clock = clockIn(timeZone);
  const span = ({ from, to }: Review["previous"]) => `${clock(from)} to ${clock(to)}`;
  return `${span(review)}${inProgress ? " (in progress)" : ""}, against ${span(previous)}. Times are in ${timeZone}.`;
}

function findings(review: Review, { cite }: Writer) {
  const found = review.findings.map(({ kind, headline, details, evidence }) => [
    strong(`${FINDING_KINDS[kind]}: ${headline}`),
    ` ${details.join(" ")} `,
    cite("Evidence", evidence),
  ]);
  return section("Findings", list(found, { ordered: true }));
}

function undecided(review: Review, { cite }: Writer) {
  const items = review.undecided.map(({ sentence, evidence }) => [
    `${sentence} `,
    cite("Figures", evidence),
  ]);
  return items.length > 0 ? section("Too little data", list(items)) : [];
}

function timeouts(review: Review, { cite }: Writer) {
  const items = review.timeouts.map(({ tool, strategy, advice, evidence }) => [
    cite(`${strategy} of ${tool}`, evidence),
    `: ${advice}`,
  ]);
  return section("Timeouts worth tuning", list(items));
}
