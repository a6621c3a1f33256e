import { gfmToMarkdown } from "mdast-util-gfm";
import { toMarkdown } from "mdast-util-to-markdown";
import { pathOf } from "../review/evidence.ts";
import type { Finding, Review } from "../review/schema.ts";
import { clockIn, formatCount } from "../review/wording.ts";
import { budgets, handoffs, newErrors, paidFallbacks, retries } from "./loose-ends.ts";
import { heading, link, list, paragraph, section, strong } from "./nodes.ts";
import { failures, lesserAnswers, scorecards, trends } from "./scorecards.ts";
import type { Writer } from "./writer.ts";

const KINDS: Record<Finding["kind"], string> = {
  regression: "Regression",
  outage: "Outage",
  failing_primary: "Hidden failure",
  improvement: "Improvement",
  earlier_outage: "Earlier outage",
};

/** `url` is the dashboard's, for the links to the evidence. */
export function reviewMarkdown(review: Review, { url }: { url: string }): string {
  const writer: Writer = {
    cite: (text, evidence) => link(text, url + pathOf(evidence, review.project)),
    count: ({ count, evidence }) => (count > 0 ? writer.cite(formatCount(count), evidence) : "0"),
    clock: clockIn(review.timeZone),
  };
  const sections = [
    opening,
    findings,
    timeouts,
    handoffs,
    scorecards,
    failures,
    lesserAnswers,
    newErrors,
    budgets,
    retries,
    paidFallbacks,
    trends,
  ];
  return toMarkdown(
    { type: "root", children: sections.flatMap((write) => write(review, writer)) },
    // Padding would make every row as wide as the longest link.
    { bullet: "-", extensions: [gfmToMarkdown({ tablePipeAlign: false })] },
  );
}

function opening(review: Review, { clock }: Writer) {
  const { project, week, timeZone, inProgress, previous } = review;
  const span = ({ from, to }: Review["previous"]) => `${clock(from)} to ${clock(to)}`;
  return [
    heading(1, `Reliability review of ${project}${week ? `, ${week}` : ""}`),
    paragraph(
      `${span(review)}${inProgress ? " (in progress)" : ""}, against ${span(previous)}. Times are in ${timeZone}.`,
    ),
    paragraph(review.summary),
  ];
}

function findings(review: Review, { cite }: Writer) {
  const found = review.findings.map(({ kind, headline, details, evidence }) => [
    strong(`${KINDS[kind]}: ${headline}`),
    ` ${details.join(" ")} `,
    cite("Evidence", evidence),
  ]);
  const undecided = review.undecided.map(({ sentence, evidence }) => [
    `${sentence} `,
    cite("Figures", evidence),
  ]);
  return [
    ...section("Findings", list(found, { ordered: true })),
    ...(undecided.length > 0 ? section("Too little data", list(undecided)) : []),
  ];
}

function timeouts(review: Review, { cite }: Writer) {
  const items = review.timeouts.map(({ tool, strategy, advice, evidence }) => [
    cite(`${strategy} of ${tool}`, evidence),
    `: ${advice}`,
  ]);
  return section("Timeouts worth tuning", list(items));
}
