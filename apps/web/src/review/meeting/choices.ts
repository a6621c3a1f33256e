import type { ReviewWithMeeting, Watch } from "@belay/insights";
import { METRIC_NAMES } from "@belay/insights";
import { AGENT_METRICS, TOOL_METRICS } from "@belay/insights/review";

type MetricChoice = Omit<Watch, "name"> & { label: string };

/** What the form of an action item offers. */
export interface ActionChoices {
  week: string;
  owners: string[];
  subjects: { key: string; name: string; metrics: MetricChoice[] }[];
}

const choiceOf = (metric: Watch["metric"]): MetricChoice =>
  metric === "latency"
    ? { metric, percentile: 95, label: `p95 ${METRIC_NAMES[metric]}` }
    : { metric, percentile: null, label: METRIC_NAMES[metric] };

/** Undefined unless the review is a week that can still be changed. */
export function choicesOf(review: ReviewWithMeeting): ActionChoices | undefined {
  const { meeting, tools, agents } = review;
  if (!meeting || meeting.finalised) return undefined;
  const [ofTools, ofAgents] = [TOOL_METRICS.map(choiceOf), AGENT_METRICS.map(choiceOf)];
  return {
    week: meeting.week,
    owners: [...new Set(meeting.actions.map(({ owner }) => owner))],
    subjects: [
      ...tools.map(({ name }) => ({ key: `tool:${name}`, name, metrics: ofTools })),
      ...agents.map(({ name }) => ({ key: `agent:${name}`, name, metrics: ofAgents })),
    ],
  };
}
