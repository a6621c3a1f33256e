import { RUN_OUTCOMES } from "@belay/sdk/conventions";
import type { AgentView, RunFigures } from "@belay/store/views";
import type { Chart } from "../charts/chart-card.tsx";
import { marked, seriesReader } from "../charts/series.ts";
import { timeAxis } from "../charts/time-axis.ts";
import type { TimeFormat } from "../format/times.ts";
import { LOOKS } from "../meaning/marks.ts";
import type { Search } from "../url/href.ts";

const runs = (of: RunFigures) => of.runs;

/** `search` is that of the trace list for the whole range. */
export function runCharts(agent: AgentView, search: Search, time: TimeFormat): Chart[] {
  const { measure, percentiles } = seriesReader(agent);
  const list = { path: "/traces", search, noun: "run" };
  const shared = { axis: timeAxis(agent.buckets, time), list };
  return [
    {
      ...shared,
      title: "Run outcomes",
      definition: "Runs by how they ended. One that completed may still have given a wrong answer.",
      shape: "bars",
      unit: "count",
      series: RUN_OUTCOMES.map((runOutcome) => ({
        ...marked(runOutcome),
        ...measure(({ outcomes }) => outcomes[runOutcome]),
        filter: { runOutcome },
      })),
    },
    {
      ...shared,
      title: "Success",
      definition: "By the latest feedback on a run or, without any, by its output check.",
      shape: "bars",
      unit: "count",
      series: [
        { ...marked("success"), ...measure((of) => of.successes), filter: { success: "true" } },
        {
          ...marked("no_success"),
          ...measure((of) => of.nonSuccesses),
          filter: { success: "false" },
        },
      ],
      blank: "None of these runs has an output check or feedback.",
    },
    {
      ...shared,
      title: "Duration",
      definition: "The time of a whole run. Percentiles are within 1% of the exact value.",
      shape: "lines",
      unit: "duration",
      series: percentiles((of) => of.durationMs, runs),
    },
    {
      ...shared,
      title: "Steps per run",
      definition: "A step is a turn of the model, with the calls that it asked for.",
      shape: "lines",
      unit: "compact",
      series: [
        { label: "Mean", color: "var(--color-muted)", ...measure((of) => of.stepsPerRun, runs) },
      ],
      blank: "These runs are not traced in steps.",
    },
    {
      ...shared,
      title: "Tokens",
      definition: "Each model call counts once, however many spans repeat its usage.",
      shape: "bars",
      unit: "compact",
      series: [
        { label: "Input", color: "var(--color-faint)", ...measure((of) => of.inputTokens, runs) },
        { label: "Output", color: "var(--color-ink)", ...measure((of) => of.outputTokens, runs) },
      ],
      blank: "No model call in this range reports its tokens.",
    },
    {
      ...shared,
      list: { ...list, noun: "model call" },
      title: "Model failover",
      definition: "Model calls that a model other than the first answered, over all model calls.",
      shape: "lines",
      unit: "percent",
      series: [
        {
          label: "Failed over",
          color: LOOKS.fallback.color,
          ...measure(
            (of) => of.failoverRate,
            (of) => of.failovers,
          ),
          filter: { failover: "true" },
        },
      ],
      blank: "No model call in this range.",
    },
  ];
}
