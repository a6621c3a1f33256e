import { dated } from "../lists/dated.ts";
import { renderList } from "../lists/list-page.tsx";
import type { PageContext } from "../shell/project-page.tsx";
import { TraceTable } from "./trace-table.tsx";

export function renderTraceList(context: PageContext) {
  const { queries, time } = context;
  return renderList(context, {
    noun: "trace",
    title: "Traces",
    read: (query) => queries.listTraces(query).then((page) => ({ ...page, rows: page.traces })),
    count: queries.countTraces,
    table: (traces, place) => <TraceTable traces={dated(traces, time)} place={place} />,
    stopOf: ({ traceId }) => ({ traceId }),
  });
}
