import type { IncomingSpan, SpanFact } from "@belay/ingest";
import { type Chunk, packChunk } from "../formats/chunk.ts";
import { packSkeleton } from "../formats/skeleton.ts";
import { choosePreviews, type Preview } from "../traces/ranking.ts";

export interface TraceKey {
  projectId: number;
  traceId: string;
}

/** All that a trace takes from some of its spans. */
export interface Digest {
  facts: SpanFact[];
  previews: Preview[];
}

/** Distinct spans of one trace from one request, packed before any transaction begins. */
export interface Parcel extends TraceKey, Digest {
  spans: IncomingSpan[];
  chunk: Chunk;
  skeleton: Uint8Array;
}

export const keyOf = ({ projectId, traceId }: TraceKey) => `${projectId}/${traceId}`;

export function digestOf(spans: IncomingSpan[]): Digest {
  return { facts: spans.map((span) => span.fact), previews: choosePreviews(spans) };
}

export function packParcel({ projectId, traceId }: TraceKey, spans: IncomingSpan[]): Parcel {
  const { facts, previews } = digestOf(spans);
  const [chunk, skeleton] = [packChunk(spans), packSkeleton(facts)];
  return { projectId, traceId, spans, facts, previews, chunk, skeleton };
}
