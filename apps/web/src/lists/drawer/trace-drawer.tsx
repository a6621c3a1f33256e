import { traceIdParam } from "@belay/server/params";
import { TraceView } from "../../trace/trace-view.tsx";
import { parseParams } from "../../url/parse.ts";
import { Drawer } from "./drawer.tsx";
import { drawerHref, FIRST_ROW, indexOfOpen, type ListPlace, type Stop } from "./stops.ts";

interface TraceDrawerProps {
  project: string;
  place: ListPlace;
  stops: readonly Stop[];
  nextCursor: string | null;
}

/** The trace that the URL names, if any. Not a component, so that the page explains a bad id. */
export function renderDrawer({ project, place, stops, nextCursor }: TraceDrawerProps) {
  const { trace, span } = place.search;
  if (!trace) return null;
  const open =
    trace === FIRST_ROW
      ? stops[0]
      : { traceId: parseParams(traceIdParam, trace, "trace"), spanId: span };
  if (!open) return null;
  const nextPage = { ...place, search: { ...place.search, cursor: nextCursor ?? undefined } };
  return (
    <Drawer
      project={project}
      place={place}
      open={open}
      stops={stops.map(({ traceId, spanId }) => ({ traceId, spanId }))}
      index={indexOfOpen(stops, place.search)}
      nextPageHref={nextCursor ? drawerHref(nextPage, { traceId: FIRST_ROW }) : undefined}
    >
      <TraceView project={project} traceId={open.traceId} spanId={open.spanId} variant="drawer" />
    </Drawer>
  );
}
