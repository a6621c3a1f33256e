/** Whether the metric of an action item has moved. */
import { changeMeasures } from "../review/changes/measures.ts";
import { pageOf } from "../review/evidence.ts";
import type { Range } from "../review/periods.ts";
import { type Metric, TOOL_METRICS } from "../review/schema.ts";
import type { Subject } from "../review/source.ts";
import type { Sums } from "../review/sums.ts";
import { independentZ, rateOf } from "../statistics/share.ts";
import type { Progress, Watch } from "./schema.ts";

const MIN_TRIALS = 30;
/** Stricter than the usual 2, since failures cluster and the sums cannot say by how much. */
const MIN_Z = 3;

const isOfTools = (metric: Metric) => TOOL_METRICS.some((one) => one === metric);

export function subjectOf({ name, metric }: Watch): Subject {
  return { kind: isOfTools(metric) ? "tool" : "agent", name };
}

/** `evidenceRange` is what the link to the tool's or agent's page shows. */
export function progressOf(
  watch: Watch,
  before: Sums,
  after: Sums,
  evidenceRange: Range,
): Progress {
  const subject = subjectOf(watch);
  const measure = changeMeasures(subject.kind, before, after).find(
    ({ metric, percentile }) => metric === watch.metric && percentile === watch.percentile,
  );
  if (!measure) throw new RangeError(`${watch.metric} has no percentile ${watch.percentile}.`);
  const [then, now] = [measure.shareOf(before), measure.shareOf(after)];
  const verdict = (): Progress["verdict"] => {
    if (then.of === 0) return "no_baseline";
    if (now.of < MIN_TRIALS) return "too_early";
    if (!measure.matters(before, after)) return "unchanged";
    if (independentZ(then, now) < MIN_Z) return "too_early";
    return rateOf(now) < rateOf(then) ? "improved" : "worsened";
  };
  return {
    ...watch,
    verdict: verdict(),
    before: measure.valueOf(before),
    after: measure.valueOf(after),
    evidence: pageOf(subject, evidenceRange),
  };
}
