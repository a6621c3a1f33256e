import { timelineParams } from "@belay/server/params";
import { Wrench } from "lucide-react";
import {
  chooseRange,
  closeRange,
  defaultPreset,
  describeRange,
  extentOf,
} from "../range/choose-range.ts";
import { RANGE_KEYS } from "../range/presets.ts";
import { RangePicker } from "../range/range-picker.tsx";
import { EmptyProject } from "../shell/empty-project.tsx";
import { PageHeader } from "../shell/page-header.tsx";
import type { PageContext } from "../shell/project-page.tsx";
import { ButtonLink } from "../ui/button.tsx";
import { Card } from "../ui/card.tsx";
import { EmptyState } from "../ui/empty-state.tsx";
import { overviewHref, tracesHref } from "../url/href.ts";
import { parseParams } from "../url/parse.ts";
import { ToolSelect } from "../url/tool-select.tsx";
import { toChartData } from "./chart-data.ts";
import { Charts } from "./charts.tsx";
import { Tiles } from "./tiles.tsx";
import { parseToolOrder } from "./tool-order.ts";
import { ToolTable } from "./tool-table.tsx";

export const OVERVIEW_KEYS = [...RANGE_KEYS, "tool", "sort"];

export async function renderOverview(context: PageContext) {
  const { queries, project, projects, search, time } = context;
  const extent = extentOf(projects, project);
  if (!extent) return <EmptyProject {...context} />;

  const now = Date.now();
  const range = chooseRange(search, defaultPreset(extent, now), now);
  const { from, to } = closeRange(range, extent, now);
  const order = parseToolOrder(search.sort);
  const query = parseParams(timelineParams, {
    project,
    tool: search.tool,
    from: from.toISOString(),
    to: to.toISOString(),
    timeZone: time.timeZone,
  });
  const [timeline, { tools }, summary] = await Promise.all([
    queries.getTimeline(query),
    queries.getTools({ project, from, to }),
    queries.getSummary({ project, from, to }),
  ]);

  // The trace list has its own default range, so links to it always name this one.
  const scope = { ...search, sort: undefined, range: range.preset?.key };
  return (
    <>
      <PageHeader title="Overview" subtitle={range.preset && time.period(from, to)}>
        <ToolSelect tools={tools} search={search} />
        <RangePicker range={range} label={describeRange(range, time)} search={search} />
      </PageHeader>
      <Tiles summary={summary} total={timeline.total} scope={scope} />
      {timeline.total.calls > 0 ? (
        <Charts data={toChartData(timeline, time)} scope={{ project, tool: search.tool }} />
      ) : (
        <NoCalls project={project} tool={search.tool} />
      )}
      {tools.length > 0 && <ToolTable tools={tools} order={order} search={search} scope={scope} />}
    </>
  );
}

function NoCalls({ project, tool }: { project: string; tool: string | undefined }) {
  const actions = (
    <>
      <ButtonLink href={overviewHref({ project, range: "all" })}>Show all time</ButtonLink>
      <ButtonLink href={tracesHref({ project })}>Browse traces</ButtonLink>
    </>
  );
  return (
    <Card>
      <EmptyState icon={Wrench} title="No tool calls in this range" actions={actions}>
        The charts are drawn from {tool ? `calls of ${tool}` : "tool calls"}, and this range has
        none.
      </EmptyState>
    </Card>
  );
}
