import type { PageContext } from "../../shell/project-page.tsx";
import { dated } from "../dated.ts";
import { renderList } from "../list-page.tsx";
import { CallTable } from "./call-table.tsx";

export function renderCallList(context: PageContext) {
  const { queries, time } = context;
  return renderList(context, {
    noun: "call",
    title: "Calls",
    read: (query) => queries.listCalls(query).then((page) => ({ ...page, rows: page.calls })),
    count: queries.countCalls,
    table: (calls, place) => <CallTable calls={dated(calls, time)} place={place} />,
    stopOf: ({ traceId, spanId }) => ({ traceId, spanId }),
  });
}
