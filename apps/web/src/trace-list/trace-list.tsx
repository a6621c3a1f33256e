import { listParams } from "@belay/server/list-params";
import { SearchX } from "lucide-react";
import { formatCountOf } from "../format/numbers.ts";
import { chooseRange, describeRange, extentOf } from "../range/choose-range.ts";
import { RANGE_KEYS } from "../range/presets.ts";
import { RangePicker } from "../range/range-picker.tsx";
import { EmptyProject } from "../shell/empty-project.tsx";
import { PageHeader } from "../shell/page-header.tsx";
import type { PageContext } from "../shell/project-page.tsx";
import { ButtonLink } from "../ui/button.tsx";
import { Card } from "../ui/card.tsx";
import { EmptyState } from "../ui/empty-state.tsx";
import { Pager } from "../ui/pager.tsx";
import { tracesHref } from "../url/href.ts";
import { parseParams } from "../url/parse.ts";
import { TraceFilters } from "./trace-filters.tsx";
import { TraceTable } from "./trace-table.tsx";

export const TRACE_LIST_KEYS = [...RANGE_KEYS, "q", "tool", "outcome", "fallback", "cursor"];

export async function renderTraceList(context: PageContext) {
  const { queries, project, projects, search, time } = context;
  if (!extentOf(projects, project)) return <EmptyProject {...context} />;

  const range = chooseRange(search, "all", Date.now());
  const { from, to } = range;
  const query = { ...parseParams(listParams, search), from, to };
  const [{ traces, nextCursor }, { tools }] = await Promise.all([
    queries.listTraces(query),
    queries.getTools({ project, from, to }),
  ]);

  // A cursor belongs to one list, so any change of filter starts from the newest trace.
  const filters = { ...search, cursor: undefined };
  return (
    <>
      <PageHeader title="Traces">
        <RangePicker range={range} label={describeRange(range, time)} search={filters} />
      </PageHeader>
      <TraceFilters tools={tools} search={filters} />
      <Card>
        {traces.length > 0 ? (
          <TraceTable traces={traces} project={project} time={time} />
        ) : (
          <EmptyState
            icon={SearchX}
            title="No traces match"
            actions={<ButtonLink href={tracesHref({ project })}>Show all traces</ButtonLink>}
          >
            Try a wider range, fewer filters or other words.
          </EmptyState>
        )}
      </Card>
      {traces.length > 0 && (
        <Pager path="/traces" search={search} nextCursor={nextCursor} order="newest">
          {formatCountOf(traces.length, "trace")}
        </Pager>
      )}
    </>
  );
}
