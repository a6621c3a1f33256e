import type { IncomingSpan } from "@belay/ingest";
import { packChunk } from "../formats/chunk.ts";
import { packSkeleton, type Skeleton } from "../formats/skeleton.ts";
import { choosePreviews } from "../traces/ranking.ts";

export interface TraceKey {
  projectId: number;
  traceId: string;
}

/** Distinct spans of one trace from one request, packed before any transaction begins. */
export interface Parcel extends TraceKey {
  spans: IncomingSpan[];
  chunk: Uint8Array;
  packedSkeleton: Uint8Array;
  skeleton: Skeleton;
}

export const keyOf = ({ projectId, traceId }: TraceKey) => `${projectId}/${traceId}`;

export function skeletonOf(spans: IncomingSpan[]): Skeleton {
  return { facts: spans.map((span) => span.fact), previews: choosePreviews(spans) };
}

export function packParcel({ projectId, traceId }: TraceKey, spans: IncomingSpan[]): Parcel {
  const skeleton = skeletonOf(spans);
  const packedSkeleton = packSkeleton(skeleton);
  return { projectId, traceId, spans, chunk: packChunk(spans), packedSkeleton, skeleton };
}
