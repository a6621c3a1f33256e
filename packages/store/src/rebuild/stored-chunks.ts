import { decodeProtobuf } from "@belay/ingest";
import { type Chunk, chunkRequest } from "../formats/chunk.ts";
import { unpackSkeleton } from "../formats/skeleton.ts";
import type { Prisma } from "../generated/client.ts";
import { HEX_TRACE_ID, inSet, type TraceSet } from "../write/lock-traces.ts";
import { type Digest, digestOf } from "../write/parcel.ts";

/** A chunk is a few kilobytes as a rule, and holds about 4 MiB of spans at most. */
const CHUNKS_PER_READ = 50;

export interface StoredChunk extends Chunk {
  traceId: string;
  position: number;
  skeleton: Uint8Array;
}

/** The chunks of locked traces, a few at a time. */
export async function* storedChunks(tx: Prisma.TransactionClient, set: TraceSet) {
  let after = { traceId: "0".repeat(32), position: -1 };
  for (;;) {
    const chunks = await tx.$queryRaw<StoredChunk[]>`
      SELECT ${HEX_TRACE_ID}, position, skeleton, spans, tail FROM "SpanChunk" AS c
      WHERE ${inSet(set)} AND (c."traceId", position) > (${after.traceId}::uuid, ${after.position})
      ORDER BY c."traceId", position LIMIT ${CHUNKS_PER_READ}`;
    yield* chunks;
    const last = chunks[CHUNKS_PER_READ - 1];
    if (!last) return;
    after = last;
  }
}

/** What was counted when the chunk was stored. Nothing if that is damaged. */
export const countedIn = (chunk: StoredChunk) =>
  unlessDamaged(() => ({ facts: unpackSkeleton(chunk.skeleton), previews: [] }));

/** What ingest would count in the chunk's spans now. Nothing unless it can read them all. */
export function derivedFrom(chunk: StoredChunk): Digest | undefined {
  return unlessDamaged(() => {
    const { spans, refusals } = decodeProtobuf(chunkRequest(chunk));
    return refusals.length === 0 && spans.length > 0 ? digestOf(spans) : undefined;
  });
}

function unlessDamaged(read: () => Digest | undefined): Digest | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

export function addTo(byTrace: Map<string, Digest[]>, traceId: string, digest: Digest): void {
  const others = byTrace.get(traceId);
  if (others) others.push(digest);
  else byTrace.set(traceId, [digest]);
}
