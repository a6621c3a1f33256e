import { formatCount, formatDuration, formatPercent } from "../numbers.ts";
import type { AgentScore, Review, ToolScore } from "../review/schema.ts";
import { nameOfTrouble } from "../review/wording.ts";
import { paragraph, section, table } from "./nodes.ts";
import type { Writer } from "./writer.ts";

const MAX_FAILURES = 3;

type Columns<Score> = Record<string, (score: Score) => string>;

export const TOOL_COLUMNS = {
  Calls: (score) => formatCount(score.calls),
  "Failure rate": (score) => formatPercent(score.failureRate),
  "Fallback rate": (score) => formatPercent(score.fallbackRate),
  Completeness: (score) => formatPercent(score.completeness),
  "p95 latency": (score) => formatDuration(score.p95Ms),
} satisfies Columns<ToolScore>;

export const AGENT_COLUMNS = {
  Runs: (score) => formatCount(score.runs),
  "Run failure rate": (score) => formatPercent(score.runFailureRate),
  "Success rate": (score) => formatPercent(score.successRate),
  "Model failover rate": (score) => formatPercent(score.failoverRate),
} satisfies Columns<AgentScore>;

type Card<Score> = Pick<Review["agents"][number], "name" | "evidence"> & {
  before: Score;
  after: Score;
  trend: Score[];
};

function cards<Score>(
  title: string,
  all: Card<Score>[],
  columns: Columns<Score>,
  { cite }: Writer,
) {
  return table(
    [title, ...Object.keys(columns)],
    all.map(({ name, evidence, before, after }) => [
      cite(name, evidence),
      ...Object.values(columns).map((read) => `${read(before)} → ${read(after)}`),
    ]),
  );
}

export function scorecards({ agents, tools }: Review, writer: Writer) {
  return section(
    "Scorecards",
    cards("Agent", agents, AGENT_COLUMNS, writer),
    cards("Tool", tools, TOOL_COLUMNS, writer),
  );
}

export function failures({ tools }: Review, { cite, count }: Writer) {
  const rows = tools
    .filter((tool) => tool.failed.count > 0 || tool.failures.length > 0)
    .map((tool) => [
      tool.name,
      count(tool.failed),
      tool.failures
        .slice(0, MAX_FAILURES)
        .flatMap((one, index) => [
          `${index > 0 ? "; " : ""}${nameOfTrouble(one.failure)}`,
          `${one.strategy === null ? "" : ` at ${one.strategy}`}: `,
          count(one),
        ]),
      tool.topError ? cite(tool.topError.message, tool.topError.evidence) : "",
    ]);
  const titles = ["Tool", "Failed calls", "Calls that met trouble", "Commonest error"];
  return section("Which tools failed, and why", table(titles, rows));
}

export function lesserAnswers({ tools }: Review, { count }: Writer) {
  const rows = tools
    .filter((tool) => tool.fallbackServed.count + tool.stale.count + tool.partial.count > 0)
    .map((tool) => [
      tool.name,
      count(tool.fallbackServed),
      formatPercent(tool.fallbackServed.count / tool.after.calls),
      count(tool.stale),
      count(tool.partial),
    ]);
  const titles = ["Tool", "Served by a fallback", "Of calls", "Stale", "Partial"];
  return section("Fallbacks, and stale or partial answers", table(titles, rows));
}

export function trends({ weeks, agents, tools }: Review) {
  // A row that has never been anything but nothing, or perfect, shows no decay.
  const isQuiet = (cell: string) => ["–", "0", "0%", "100%"].includes(cell);
  const rowsOf = <Score>(all: Card<Score>[], columns: Columns<Score>) =>
    all.flatMap(({ name, trend }) =>
      Object.entries(columns).flatMap(([title, read]) => {
        const cells = trend.map(read);
        const isFlat = new Set(cells.filter((cell) => cell !== "–")).size <= 1;
        return isFlat && cells.every(isQuiet) ? [] : [[name, title, ...cells]];
      }),
    );
  const rows = [...rowsOf(agents, AGENT_COLUMNS), ...rowsOf(tools, TOOL_COLUMNS)];
  return section(
    `The last ${weeks.length} weeks`,
    rows.length > 0 ? [paragraph("Rates that stayed at 0% or 100% are left out.")] : [],
    table(["Name", "Figure", ...weeks.map(({ week }) => week)], rows),
  );
}
