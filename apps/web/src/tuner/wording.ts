import { formatCount, formatCountOf } from "@belay/insights/numbers";
import type { Gap, Prediction } from "@belay/insights/tuner";
import type { TuningView } from "@belay/store/views";

export function describeSample({ calls, sampledCalls, policies }: TuningView): string {
  const replayed =
    sampledCalls >= calls
      ? `all ${formatCountOf(calls, "call")}`
      : `${formatCount(sampledCalls)} of ${formatCountOf(calls, "call")}`;
  const others = policies.length > 1 ? " Calls under other policies are left out." : "";
  return `Replays ${replayed} through the SDK’s own decisions.${others}`;
}

const GAPS: Record<Gap["reason"], (strategy: string) => string> = {
  cut_short: (name) => `${name} was cut off, and too few of its attempts ran longer`,
  untried: (name) => `${name} would run, and it has too few comparable attempts on record`,
  no_retries: (name) => `${name} would be retried, and too few such retries are on record`,
  cold_cache: (name) => `${name} may miss, since a cache that serves more is refreshed less`,
  reconcile: (name) => `reconcile would be asked about ${name}, and its answer is not on record`,
  overlap: (name) => `a partial answer from ${name} would be merged, and spans do not list items`,
};

export const describeGap = ({ strategy, reason, calls }: Gap) =>
  `In ${formatCountOf(calls, "call")}, ${GAPS[reason](strategy)}.`;

export const describeStep = (figure: Prediction["steep"][number]) =>
  `${figure.replace("Ms", "")} lies at a step between quick calls and slow ones, where a few borrowed attempts decide it.`;
