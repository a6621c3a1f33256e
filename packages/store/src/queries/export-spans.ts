import { guarded } from "../database/unavailable.ts";
import { chunkRequest } from "../formats/chunk.ts";
import type { TracesQuery } from "../views.ts";
import type { QueryContext } from "./context.ts";
import { listTraces } from "./list-traces.ts";
import { TRACE_ID } from "./trace-summary.ts";

const TRACES_PER_READ = 500;
/** A chunk is a few kilobytes as a rule, and holds about 4 MiB of spans at most. */
const CHUNKS_PER_READ = 50;

/** With `traceId`, the other filters are not looked at. */
export type ExportQuery = Omit<TracesQuery, "limit" | "cursor"> & { traceId?: string };

/** The matching traces, whole, as OTLP requests in protobuf: one for each stored chunk. */
export async function* exportSpans(
  context: QueryContext,
  query: ExportQuery,
): AsyncGenerator<Uint8Array> {
  const projectId = await guarded(() => context.projects.idToRead(query.project));
  if (query.traceId !== undefined) {
    if (TRACE_ID.test(query.traceId)) yield* readChunks(context, projectId, [query.traceId]);
    return;
  }
  let cursor: string | undefined;
  do {
    const page = await guarded(() =>
      listTraces(context, { ...query, limit: TRACES_PER_READ, cursor }),
    );
    const traceIds = page.traces.map(({ traceId }) => traceId);
    yield* readChunks(context, projectId, traceIds.sort());
    cursor = page.nextCursor ?? undefined;
  } while (cursor !== undefined);
}

async function* readChunks({ prisma }: QueryContext, projectId: number, sortedIds: string[]) {
  let traceIds = sortedIds;
  let position = -1;
  while (traceIds.length > 0) {
    const group = traceIds.slice(0, CHUNKS_PER_READ);
    const where = {
      projectId,
      traceId: { in: group },
      NOT: { traceId: group[0], position: { lte: position } },
    };
    const chunks = await guarded(() =>
      prisma.spanChunk.findMany({
        where,
        orderBy: [{ traceId: "asc" }, { position: "asc" }],
        select: { traceId: true, position: true, spans: true },
        take: CHUNKS_PER_READ,
      }),
    );
    for (const chunk of chunks) yield chunkRequest(chunk.spans);

    // A full read may have stopped inside a trace.
    const last = chunks[CHUNKS_PER_READ - 1];
    const next = last ? group.findIndex((id) => isSameId(id, last.traceId)) : group.length;
    traceIds = traceIds.slice(next);
    position = last?.position ?? -1;
  }
}

/** PostgreSQL writes a UUID with dashes. */
const isSameId = (traceId: string, uuid: string) => traceId === uuid.replaceAll("-", "");
