import type { TraceSummary } from "@belay/store/views";
import { dated } from "../lists/dated.ts";
import { renderList } from "../lists/list-page.tsx";
import type { PageContext } from "../shell/project-page.tsx";
import { TraceTable } from "./trace-table.tsx";

/** The list shows none, and they would be half of what its table is sent. */
const withoutResponse = (trace: TraceSummary) => ({ ...trace, response: null });

export function renderTraceList(context: PageContext) {
  const { queries, time } = context;
  return renderList(context, {
    noun: "trace",
    title: "Traces",
    read: (query) =>
      queries
        .listTraces(query)
        .then((page) => ({ ...page, rows: page.traces.map(withoutResponse) })),
    count: queries.countTraces,
    table: (traces, place) => <TraceTable traces={dated(traces, time)} place={place} />,
    stopOf: ({ traceId }) => ({ traceId }),
  });
}
