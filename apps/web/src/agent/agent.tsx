import { ChartCards } from "../charts/chart-cards.tsx";
import { listLink, tracesOf } from "../charts/filters.ts";
import { NothingInRange } from "../charts/nothing-in-range.tsx";
import { SCOPE_KEYS, scopeOf } from "../charts/scope.ts";
import { ScopeHeader } from "../charts/scope-header.tsx";
import { findSubject } from "../charts/subject.ts";
import { Tiles } from "../charts/tiles.tsx";
import { parseToolOrder } from "../overview/tool-order.ts";
import { ToolTable } from "../overview/tool-table.tsx";
import type { PageContext } from "../shell/project-page.tsx";
import { ModelTables } from "./model-tables.tsx";
import { runCharts } from "./run-charts.ts";
import { runTiles } from "./run-tiles.ts";

export const AGENT_KEYS = [...SCOPE_KEYS, "sort"];

export async function renderAgent(segment: string, context: PageContext) {
  const { queries, project, search, time } = context;
  const { name, extent, labels } = await findSubject("agent", segment, context);
  const scope = scopeOf(context, extent, { agent: name });
  const order = parseToolOrder(search.sort);
  const [agent, before, { tools, trends }] = await Promise.all([
    queries.getAgent({ ...scope.query, agent: name }),
    scope.before && queries.getAgents(scope.before),
    queries.getToolsWithTrends(scope.query),
  ]);

  const { total } = agent;
  const list = { ...scope.list, ...tracesOf({ name, traces: total.traces }) };
  const traces = listLink("/traces", list);
  const choices = { environment: labels.environments, release: labels.releases };
  return (
    <>
      <ScopeHeader
        context={context}
        scope={scope}
        subject={{ kind: "Agent", name }}
        choices={choices}
      />
      <Tiles tiles={runTiles(total, before?.agents[0], traces)} />
      {total.runs + total.modelCalls > 0 ? (
        <div className="grid gap-4 lg:grid-cols-2">
          <ChartCards charts={runCharts(agent, list, time)} />
        </div>
      ) : (
        <NothingInRange things="runs" project={project} />
      )}
      <ToolTable tools={tools} trends={trends} order={order} search={search} scope={scope} />
      <ModelTables agent={agent} traces={traces} />
    </>
  );
}
