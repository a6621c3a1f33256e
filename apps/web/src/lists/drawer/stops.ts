import { href, type Search } from "../../url/href.ts";

export const DRAWER_KEYS = ["trace", "span"];

/** In place of a trace's id, this opens the first row of whatever page it is on. */
export const FIRST_ROW = "first";

/** What a row opens. */
export interface Stop {
  traceId: string;
  spanId?: string;
}

/** A page of a list, which the drawer opens over. */
export interface ListPlace {
  path: string;
  search: Search;
}

export const drawerHref = ({ path, search }: ListPlace, stop: Stop | undefined) =>
  href(path, { ...search, trace: stop?.traceId, span: stop?.spanId });

/** -1 if the open trace is not on this page. The span may since have moved within the trace. */
export function indexOfOpen(stops: readonly Stop[], { trace, span }: Search): number {
  if (trace === FIRST_ROW) return stops.length > 0 ? 0 : -1;
  const exact = stops.findIndex(({ traceId, spanId }) => traceId === trace && spanId === span);
  return exact >= 0 ? exact : stops.findIndex(({ traceId }) => traceId === trace);
}
