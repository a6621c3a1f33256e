import type { SeriesQuery, ToolsQuery } from "../views.ts";
import type { QueryContext } from "./context.ts";
import { snap, storable } from "./range.ts";

/** The part of a tally query that every chart shares. */
export async function seriesFilter({ projects }: QueryContext, query: SeriesQuery) {
  return {
    projectId: await projects.idToRead(query.project),
    agent: query.agent,
    environment: query.environment,
    release: query.release,
    ranges: [storable(snap(query))],
  };
}

/** For the series that are named after a tool. */
export async function toolFilter(context: QueryContext, query: ToolsQuery) {
  return { ...(await seriesFilter(context, query)), name: query.tool, version: query.toolVersion };
}
