import { setImmediate } from "node:timers/promises";
import { eachSpanView, type SpanFact, type SpanView } from "@belay/ingest";
import { chunkRequest } from "../formats/chunk.ts";
import { unpackSkeleton } from "../formats/skeleton.ts";
import { LIMITS } from "../limits.ts";
import type { Scope } from "../lists/scope.ts";
import { readChunks } from "./read-chunks.ts";

const CUT = { "belay.cut": "The trace is too large to open whole. Its export has everything." };

/**
 * The first `spanCount` spans of a trace, in case a write has come since they were counted, and
 * about the memory that they take. Those past the limit are made from their facts alone.
 */
export async function openSpans(
  scope: Scope,
  traceId: string,
  spanCount: number,
  maxBytes = LIMITS.openedTraceBytes,
): Promise<{ spans: SpanView[]; bytes: number }> {
  const spans: SpanView[] = [];
  let bytes = 0;
  for await (const chunk of readChunks(scope, [traceId])) {
    const { position } = chunk;
    if (position >= spanCount) break;
    for (const opened of eachSpanView(chunkRequest(chunk))) {
      if (bytes + opened.bytes > maxBytes) {
        const facts = await readFacts(scope, traceId, { gte: position, lt: spanCount });
        const whole = new Set(spans.map(({ spanId }) => spanId));
        const rest = facts.filter(({ spanId }) => !whole.has(spanId));
        return { spans: spans.concat(rest.map(cutView)), bytes };
      }
      spans.push(opened.view);
      bytes += opened.bytes;
    }
    await setImmediate();
  }
  return { spans, bytes };
}

async function readFacts(
  { prisma, projectId }: Scope,
  traceId: string,
  position: { gte: number; lt: number },
): Promise<SpanFact[]> {
  const chunks = await prisma.spanChunk.findMany({
    where: { projectId, traceId, position },
    select: { skeleton: true },
  });
  return chunks.flatMap(({ skeleton }) => unpackSkeleton(skeleton));
}

function cutView(fact: SpanFact): SpanView {
  const startNs = BigInt(fact.startUs) * 1000n;
  return {
    spanId: fact.spanId,
    parentSpanId: fact.parentSpanId ?? null,
    name: fact.name,
    kind: "unspecified",
    startTimeUnixNano: String(startNs),
    endTimeUnixNano: String(startNs + BigInt(fact.durationNs)),
    status: { code: fact.isError ? "error" : "unset", message: fact.errorMessage ?? "" },
    attributes: CUT,
    events: [],
    links: [],
    resource: {},
    scope: { name: "", version: "" },
    fact,
  };
}
