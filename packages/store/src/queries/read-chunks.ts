import { guarded } from "../database/unavailable.ts";
import type { Scope } from "../lists/scope.ts";
import { hexOf } from "./cursor.ts";

/** A chunk is a few kilobytes as a rule, and holds about 4 MiB of spans at most. */
const CHUNKS_PER_READ = 50;

/** The stored chunks of these traces, read a few at a time. */
export async function* readChunks({ prisma, projectId }: Scope, ids: string[]) {
  let traceIds = ids.map((id) => hexOf(id).toLowerCase()).sort();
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
        select: { traceId: true, position: true, spans: true, tail: true },
        take: CHUNKS_PER_READ,
      }),
    );
    yield* chunks;

    // A full read may have stopped inside a trace.
    const last = chunks[CHUNKS_PER_READ - 1];
    traceIds = traceIds.slice(last ? group.indexOf(hexOf(last.traceId)) : group.length);
    position = last?.position ?? -1;
  }
}
