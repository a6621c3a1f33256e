import { formatCompact } from "@belay/insights/numbers";
import type { Summary } from "@belay/store/views";
import { callCharts } from "../charts/call-charts.ts";
import { callTiles } from "../charts/call-tiles.ts";
import { ChartCards } from "../charts/chart-cards.tsx";
import { comparing } from "../charts/comparing.ts";
import { listLink } from "../charts/filters.ts";
import { NothingInRange } from "../charts/nothing-in-range.tsx";
import { linksOf, SCOPE_KEYS, scopeOf } from "../charts/scope.ts";
import { ScopeHeader } from "../charts/scope-header.tsx";
import { type Tile, Tiles } from "../charts/tiles.tsx";
import { pack } from "../data/packed.ts";
import { extentOf } from "../range/choose-range.ts";
import { EmptyProject } from "../shell/empty-project.tsx";
import type { PageContext } from "../shell/project-page.tsx";
import { tracesHref } from "../url/href.ts";
import { AgentTable } from "./agent-table.tsx";
import { Attention } from "./attention.tsx";
import { concernsOf } from "./concerns.ts";
import { parseToolOrder } from "./tool-order.ts";
import { ToolTable } from "./tool-table.tsx";

export const OVERVIEW_KEYS = [...SCOPE_KEYS, "agent", "sort"];

export async function renderOverview(context: PageContext) {
  const { queries, project, projects, search, time } = context;
  const extent = extentOf(projects, project);
  if (!extent) return <EmptyProject {...context} />;

  const scope = scopeOf(context, extent);
  const order = parseToolOrder(search.sort);
  const [
    timeline,
    { tools, trends },
    before,
    summary,
    summaryBefore,
    { agents },
    { queues },
    labels,
  ] = await Promise.all([
    queries.getTimeline(scope.query),
    queries.getToolsWithTrends(scope.query),
    scope.before && queries.getTools(scope.before),
    queries.getSummary(scope.query),
    scope.before && queries.getSummary(scope.before),
    queries.getAgents(scope.query),
    queries.getHandoffQueues({ project }),
    queries.getFilterOptions({ project }),
  ]);

  const tiles = [
    tracesTile(summary, summaryBefore, tracesHref(scope.list)),
    ...callTiles(timeline.total, before?.total, listLink("/calls", scope.list)),
  ];
  const concerns = concernsOf({ queues, agents, tools, toolsBefore: before?.tools ?? [] }, scope);
  const choices = {
    agent: labels.agents,
    environment: labels.environments,
    release: labels.releases,
  };
  return (
    <>
      <ScopeHeader context={context} scope={scope} choices={choices} />
      <Tiles tiles={tiles} />
      {timeline.total.calls > 0 ? (
        <div className="grid gap-4 lg:grid-cols-2">
          <Attention concerns={concerns} />
          <ChartCards charts={Object.values(callCharts(timeline, scope.list, time))} />
        </div>
      ) : (
        <>
          {concerns.length > 0 && <Attention concerns={concerns} />}
          <NothingInRange things="tool calls" project={project} />
        </>
      )}
      <ToolTable tools={tools} trends={trends} order={order} search={search} scope={scope} />
      <AgentTable agents={pack(agents)} scope={linksOf(scope)} />
    </>
  );
}

function tracesTile(summary: Summary, before: Summary | undefined, href: string): Tile {
  const text = `${formatCompact(summary.inputTokens + summary.outputTokens)} tokens`;
  const figure = comparing(summary, before)((of) => of.traces);
  return { label: "Traces", unit: "count", ...figure, href, details: [{ text }] };
}
