import { type Finding, type Metric, pathOf, type Review } from "@belay/insights";
import { AGENT_COLUMNS, TOOL_COLUMNS } from "@belay/insights/markdown";
import type { AgentScore, ToolScore } from "@belay/insights/review";
import clsx from "clsx";
import { Sparkline } from "../charts/sparkline.tsx";
import { LOOKS } from "../meaning/marks.ts";
import { tint } from "../ui/badge.tsx";
import { Cell, HeaderCell, Row, Table } from "../ui/table.tsx";
import { Cite, Section } from "./section.tsx";

/** A rate of less than this stays near the bottom of its sparkline. */
const SMALL_RATE = 0.05;

type Figures<Score> = Record<string, { key: keyof Score; metric?: Metric }>;

const TOOL_FIGURES = {
  Calls: { key: "calls" },
  "Failure rate": { key: "failureRate", metric: "failure_rate" },
  "Fallback rate": { key: "fallbackRate", metric: "fallback_rate" },
  Completeness: { key: "completeness", metric: "completeness" },
  "p95 latency": { key: "p95Ms", metric: "latency" },
} satisfies Record<keyof typeof TOOL_COLUMNS, Figures<ToolScore>[string]>;

const AGENT_FIGURES = {
  Runs: { key: "runs" },
  "Run failure rate": { key: "runFailureRate", metric: "run_failure_rate" },
  "Success rate": { key: "successRate", metric: "success_rate" },
  "Model failover rate": { key: "failoverRate", metric: "failover_rate" },
} satisfies Record<keyof typeof AGENT_COLUMNS, Figures<AgentScore>[string]>;

export function Scorecards({ review }: { review: Review }) {
  const { agents, tools, weeks } = review;
  if (agents.length + tools.length === 0) {
    return <Section id="scorecards" title="Scorecards" aside="None" />;
  }
  const legend = `The period before is in grey. Lines span ${weeks.length} weeks. Colour marks a finding.`;
  return (
    <Section id="scorecards" title="Scorecards" aside={<span className="text-xs">{legend}</span>}>
      <Cards kind="agent" {...{ review }} all={agents} text={AGENT_COLUMNS} of={AGENT_FIGURES} />
      <Cards kind="tool" {...{ review }} all={tools} text={TOOL_COLUMNS} of={TOOL_FIGURES} />
    </Section>
  );
}

interface CardsProps<Score> {
  kind: "tool" | "agent";
  review: Review;
  all: (Pick<Review["agents"][number], "name" | "evidence"> & {
    before: Score;
    after: Score;
    trend: Score[];
  })[];
  text: Record<string, (score: Score) => string>;
  of: Figures<Score>;
}

function Cards<Score extends Record<string, number | null>>(props: CardsProps<Score>) {
  const { kind, review, all, text, of } = props;
  if (all.length === 0) return null;
  const columns = Object.entries(of).map(([title, figure]) => ({ title, ...figure }));
  return (
    <Table className="border-t">
      <thead>
        <tr>
          <HeaderCell className="capitalize">{kind}</HeaderCell>
          {columns.map(({ title }) => (
            <HeaderCell key={title} numeric>
              {title}
            </HeaderCell>
          ))}
        </tr>
      </thead>
      <tbody>
        {all.map(({ name, evidence, before, after, trend }) => (
          <Row key={name}>
            <Cell className="w-full min-w-44 whitespace-normal! font-medium wrap-anywhere">
              <Cite href={pathOf(evidence, review.project)}>{name}</Cite>
            </Cell>
            {columns.map(({ title, key, metric }) => {
              const color = colorOf(
                review.findings.filter((one) => one[kind] === name),
                metric,
              );
              return (
                <Cell key={title} numeric className="py-1.5!">
                  <div className="flex items-center justify-end gap-2">
                    <Sparkline
                      {...scaled(
                        trend.map((score) => score[key] ?? null),
                        metric,
                      )}
                      color={color ?? "var(--color-faint)"}
                    />
                    <div className="flex min-w-13 flex-col items-end">
                      <span
                        style={color ? tint(color) : undefined}
                        className={clsx(color && "-mr-1 rounded-sm tinted px-1 font-medium")}
                      >
                        {text[title]?.(after)}
                      </span>
                      <span className="text-xs text-muted">
                        <span className="sr-only">was </span>
                        {text[title]?.(before)}
                      </span>
                    </div>
                  </div>
                </Cell>
              );
            })}
          </Row>
        ))}
      </tbody>
    </Table>
  );
}

/** A rate that is good near 100% is drawn from its lowest point, or its decay would look flat. */
function scaled(values: (number | null)[], metric: Metric | undefined) {
  if (!metric) return { values: values.map((count) => count || null) };
  if (metric !== "completeness" && metric !== "success_rate")
    return { values, atLeast: SMALL_RATE };
  const floor = Math.min(1 - SMALL_RATE, ...values.map((value) => value ?? 1));
  const above = values.map((value) => (value === null ? null : value - floor));
  return { values: above, atLeast: 1 - floor };
}

/** Only a change that passed the review's tests is coloured. */
function colorOf(findings: Finding[], metric: Metric | undefined): string | undefined {
  const kind = findings.find(
    (finding) =>
      (finding.kind === "regression" || finding.kind === "improvement") &&
      [finding, ...finding.related].some((change) => change.metric === metric),
  )?.kind;
  return kind && LOOKS[kind === "improvement" ? "ok" : "failed"].color;
}
