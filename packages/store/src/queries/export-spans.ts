import { guarded } from "../database/unavailable.ts";
import { chunkRequest } from "../formats/chunk.ts";
import { type Scope, scopeOf } from "../lists/scope.ts";
import type { ListQuery } from "../views.ts";
import type { QueryContext } from "./context.ts";
import { listTraces } from "./list-traces.ts";
import { readChunks } from "./read-chunks.ts";
import { TRACE_ID } from "./trace-summary.ts";

const TRACES_PER_READ = 500;

/** With `traceId`, the other filters are not looked at. */
export type ExportQuery = Omit<ListQuery, "limit" | "cursor"> & { traceId?: string };

/** The matching traces, whole, as OTLP requests in protobuf: one for each stored chunk. */
export async function* exportSpans(
  context: QueryContext,
  query: ExportQuery,
): AsyncGenerator<Uint8Array> {
  const scope = await guarded(() => scopeOf(context, query.project));
  if (query.traceId !== undefined) {
    if (TRACE_ID.test(query.traceId)) yield* requestsOf(scope, [query.traceId]);
    return;
  }
  let cursor: string | undefined;
  do {
    const page = await guarded(() =>
      listTraces(context, { ...query, limit: TRACES_PER_READ, cursor }),
    );
    const traceIds = page.traces.map(({ traceId }) => traceId);
    yield* requestsOf(scope, traceIds);
    cursor = page.nextCursor ?? undefined;
  } while (cursor !== undefined);
}

async function* requestsOf(scope: Scope, traceIds: string[]) {
  for await (const chunk of readChunks(scope, traceIds)) yield chunkRequest(chunk);
}
