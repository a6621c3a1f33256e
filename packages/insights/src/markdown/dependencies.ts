/** What fallbacks are worth, and where they are worth less than they seem. */

import { formatCount, formatPercent } from "../numbers.ts";
import type { Review } from "../review/schema.ts";
import { list, paragraph, section, strong, table } from "./nodes.ts";
import type { Writer } from "./writer.ts";

const VERDICTS = { together: "Fail together:", cannot_tell: "Cannot tell:" };
const MAX_FACTORS = 5;
const decimal = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });

export function tiers(review: Review, { cite }: Writer) {
  const items = review.tiers.map(({ verdict, sentence, evidence }) => [
    strong(VERDICTS[verdict]),
    ` ${sentence} `,
    cite("Evidence", evidence),
  ]);
  return section("Tiers that fail together", list(items));
}

export function availability({ availability: agents }: Review, { cite }: Writer) {
  if (agents.length === 0) return section("Availability");
  const predicted = ["Without fallbacks", "With fallbacks"];
  const ratesOf = (row: { withFallbacks: number; withoutFallbacks: number }) =>
    [row.withoutFallbacks, row.withFallbacks].map(formatPercent);
  const factors = agents.flatMap(({ agent, tools }) =>
    tools
      .filter(({ withoutFallbacks }) => withoutFallbacks < 1)
      .slice(0, MAX_FACTORS)
      .map((factor) => [
        agent,
        cite(factor.tool, factor.evidence),
        decimal.format(factor.callsPerRun),
        ...ratesOf(factor),
      ]),
  );
  return section(
    "Availability",
    [
      paragraph(
        "The share of runs with no failed call, as the product of the agent's tools and as measured. A measured figure above the product means that failures gather in the same runs.",
      ),
    ],
    table(
      ["Agent", "Runs", ...predicted, "Measured"],
      agents.map((row) => [
        row.agent,
        formatCount(row.runs),
        ...ratesOf(row),
        cite(formatPercent(row.measured), row.evidence),
      ]),
    ),
    table(["Agent", "Weakest tools", "Calls a run", ...predicted], factors),
  );
}
