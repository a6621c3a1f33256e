import { sumSimple } from "simple-statistics";
import { formatCountOf, formatPercent } from "../../numbers.ts";
import { rateOf } from "../../statistics/share.ts";
import { RATES } from "../changes/measures.ts";
import type { Compared } from "../changes/screen.ts";
import { badOnes, namesOf } from "../evidence.ts";
import type { Range } from "../periods.ts";
import type { ToolFacts } from "../source.ts";
import { nameOfTrouble } from "../wording.ts";
import { NO_CAUSE } from "./cause.ts";
import { type Draft, GRAVITY } from "./draft.ts";

const MIN_RATE = 0.1;
const MIN_CALLS = 20;
const [FAILURES, FALLBACKS] = RATES.tool;

/** A level, not a change: nobody sees it, and it leaves the tool one fault from failing. */
export function tellFailingPrimary(tool: Compared, facts: ToolFacts, period: Range): Draft[] {
  const primary = facts.strategies.find(({ isCache }) => !isCache);
  if (!primary) return [];
  const [commonest] = Object.entries(primary.unserved).sort((a, b) => b[1] - a[1]);
  const unserved = { bad: sumSimple(Object.values(primary.unserved)), of: primary.reached };
  // The tool's own figures leave out an outage, which is told as one.
  const rate = Math.min(rateOf(unserved), rateOf(FALLBACKS.shareOf(tool.after)));
  const failureRate = rateOf(FAILURES.shareOf(tool.after));
  if (!commonest || unserved.bad < MIN_CALLS || rate < MIN_RATE || failureRate > rate / 2)
    return [];

  const [failure] = commonest;
  const finding: Draft["finding"] = {
    ...namesOf(tool),
    id: `failing_primary:${FALLBACKS.metric}:${tool.name}`,
    kind: "failing_primary",
    metric: FALLBACKS.metric,
    percentile: null,
    before: FALLBACKS.valueOf(tool.before),
    after: FALLBACKS.valueOf(tool.after),
    evidence: badOnes(tool, period, FALLBACKS),
    headline: `${primary.name}, the primary of ${tool.name}, failed ${formatPercent(rateOf(unserved))} of its calls, and fallbacks hid it.`,
    details: [
      `It failed ${formatCountOf(unserved.bad, "call")}, most often with ${nameOfTrouble(failure)}. The tool's failure rate was ${formatPercent(failureRate)}.`,
    ],
    beganAt: null,
    endedAt: null,
    cause: { ...NO_CAUSE, strategy: primary.name, failure },
    pValue: null,
    related: [],
  };
  return [{ finding, impact: unserved.bad * GRAVITY.fallback_rate }];
}
