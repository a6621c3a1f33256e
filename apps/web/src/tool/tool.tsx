import { formatPercent } from "@belay/insights/numbers";
import { callCharts } from "../charts/call-charts.ts";
import { callTiles } from "../charts/call-tiles.ts";
import { ChartCards } from "../charts/chart-cards.tsx";
import { comparing } from "../charts/comparing.ts";
import { listLink } from "../charts/filters.ts";
import { NothingInRange } from "../charts/nothing-in-range.tsx";
import { SCOPE_KEYS, scopeOf } from "../charts/scope.ts";
import { ScopeHeader } from "../charts/scope-header.tsx";
import { findSubject } from "../charts/subject.ts";
import { type Tile, Tiles } from "../charts/tiles.tsx";
import { timeAxis } from "../charts/time-axis.ts";
import { pack } from "../data/packed.ts";
import type { PageContext } from "../shell/project-page.tsx";
import { ToolTabs } from "../tuner/tool-tabs.tsx";
import { ErrorGroupList } from "./error-group-list.tsx";
import { Funnel } from "./funnel.tsx";
import { StrategyCard } from "./strategy-card.tsx";
import { VersionTable } from "./version-table.tsx";

export const TOOL_KEYS = [...SCOPE_KEYS, "agent", "toolVersion"];

export async function renderTool(segment: string, context: PageContext) {
  const { queries, project, time } = context;
  const { name, extent, labels } = await findSubject("tool", segment, context);
  const scope = scopeOf(context, extent, { tool: name });
  const [timeline, before, tool, errors] = await Promise.all([
    queries.getTimeline(scope.query),
    scope.before && queries.getTools(scope.before),
    queries.getTool({ ...scope.query, tool: name }),
    queries.getErrorGroups(scope.query),
  ]);

  const { total } = timeline;
  const calls = listLink("/calls", scope.list);
  const stale: Tile = {
    label: "Stale answers",
    unit: "count",
    better: "lower",
    ...comparing(total, before?.total)((of) => of.staleCalls),
    href: calls({ stale: "true" }),
    details:
      total.calls > 0
        ? [{ text: `${formatPercent(total.staleCalls / total.calls)} of calls` }]
        : [],
  };
  const choices = {
    toolVersion:
      tool.versions.length > 1 ? tool.versions.flatMap(({ version }) => version || []) : [],
    agent: labels.agents,
    environment: labels.environments,
    release: labels.releases,
  };
  const { fallbacks, completeness, latency, failures } = callCharts(timeline, scope.list, time);
  const axis = timeAxis(tool.periods, time);
  return (
    <>
      <ScopeHeader
        context={context}
        scope={scope}
        subject={{ kind: "Tool", name }}
        choices={choices}
      />
      <ToolTabs name={name} current="charts" search={context.search} />
      <Tiles tiles={[...callTiles(total, before?.total, calls), stale]} />
      {total.calls > 0 ? (
        <>
          <Funnel strategies={tool.strategies} total={total} calls={calls} time={time} />
          <div className="grid gap-4 lg:grid-cols-2">
            <ChartCards charts={[fallbacks, completeness, latency, failures]} />
          </div>
          <ErrorGroupList errors={errors} axis={axis} search={scope.list} time={time} />
          {tool.strategies.map((strategy) => (
            <StrategyCard
              key={strategy.name}
              strategy={pack(strategy)}
              calls={total.calls}
              axis={axis}
              search={scope.list}
            />
          ))}
        </>
      ) : (
        <NothingInRange things="calls" project={project} />
      )}
      <VersionTable versions={tool.versions} calls={calls} search={context.search} />
    </>
  );
}
