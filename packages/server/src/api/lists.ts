import type { Store } from "@belay/store";
import type { CallsQuery, ListCount, ListPage } from "@belay/store/views";
import type { z } from "zod";
import { allow } from "../access/allow.ts";
import { callFilters, callsParams, listParams, traceFilters } from "../list-params.ts";
import { oneOf } from "../params.ts";
import { type Api, answers } from "./declare.ts";
import { download } from "./download.ts";
import { LIST_FORMATS } from "./list-formats.ts";
import { fileBytes } from "./schemas/files.ts";
import {
  callPage,
  callSummary,
  listCount,
  sessionPage,
  sessionSummary,
  tracePage,
} from "./schemas/lists.ts";
import { traceSummary } from "./schemas/traces.ts";

const ROWS_PER_READ = 1000;

export function listRoutes(api: Api, store: Store): void {
  api.openapi(
    {
      operationId: "listTraces",
      method: "get",
      path: "/v1/traces",
      middleware: allow("read"),
      request: { query: listParams },
      responses: answers("A page of traces.", tracePage),
    },
    async (c) => c.json(await store.listTraces(c.req.valid("query")), 200),
  );
  api.openapi(
    {
      operationId: "listCalls",
      method: "get",
      path: "/v1/calls",
      middleware: allow("read"),
      request: { query: callsParams },
      responses: answers("A page of tool calls.", callPage),
    },
    async (c) => c.json(await store.listCalls(c.req.valid("query")), 200),
  );
  api.openapi(
    {
      operationId: "listSessions",
      method: "get",
      path: "/v1/sessions",
      middleware: allow("read"),
      request: { query: listParams },
      responses: answers("A page of the sessions in which a trace matches.", sessionPage),
    },
    async (c) => c.json(await store.listSessions(c.req.valid("query")), 200),
  );
  wholeListRoutes(api, {
    name: "Traces",
    filters: traceFilters,
    row: traceSummary,
    count: store.countTraces,
    read: store.listTraces,
    rowsOf: (page) => page.traces,
  });
  wholeListRoutes(api, {
    name: "Calls",
    filters: callFilters,
    row: callSummary,
    count: store.countCalls,
    read: store.listCalls,
    rowsOf: (page) => page.calls,
  });
  wholeListRoutes(api, {
    name: "Sessions",
    filters: traceFilters,
    row: sessionSummary,
    count: store.countSessions,
    read: store.listSessions,
    rowsOf: (page) => page.sessions,
  });
}

interface List<Page> {
  name: string;
  filters: typeof traceFilters;
  row: z.ZodObject;
  count(query: CallsQuery): Promise<ListCount>;
  read(query: CallsQuery): Promise<Page>;
  rowsOf(page: Page): object[];
}

function wholeListRoutes<Page extends ListPage>(api: Api, list: List<Page>): void {
  const noun = list.name.toLowerCase();
  api.openapi(
    {
      operationId: `count${list.name}`,
      method: "get",
      path: `/v1/${noun}/count`,
      middleware: allow("read"),
      request: { query: list.filters },
      responses: answers(`How many ${noun} match.`, listCount),
    },
    async (c) => c.json(await list.count(c.req.valid("query")), 200),
  );

  const description = `All the ${noun} that match, as a file.`;
  const content = { "text/csv": { schema: fileBytes }, "application/json": { schema: fileBytes } };
  api.openapi(
    {
      operationId: `download${list.name}`,
      method: "get",
      path: `/v1/${noun}/export`,
      middleware: allow("read"),
      request: {
        query: list.filters.safeExtend({ format: oneOf(["csv", "json"]).default("csv") }),
      },
      responses: { ...answers(description, fileBytes), 200: { description, content } },
    },
    async (c) => {
      const { format, ...query } = c.req.valid("query");
      const { type, write } = LIST_FORMATS[format];
      const parts = write(pagesOf(list, query), Object.keys(list.row.shape));
      const name = `${query.project}-${noun}.${format}`;
      return download(c, { name, type, parts, first: await parts.next() });
    },
  );
}

async function* pagesOf<Page extends ListPage>(list: List<Page>, query: CallsQuery) {
  let cursor: string | undefined;
  do {
    const page = await list.read({ ...query, limit: ROWS_PER_READ, cursor });
    yield list.rowsOf(page);
    cursor = page.nextCursor ?? undefined;
  } while (cursor !== undefined);
}
