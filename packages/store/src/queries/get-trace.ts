import { type SpanView, viewSpans } from "@belay/ingest";
import { LRUCache } from "lru-cache";
import { readFeedback } from "../feedback/feedback.ts";
import { chunkRequest } from "../formats/chunk.ts";
import { byStart } from "../traces/ranking.ts";
import type { TraceDetail } from "../views.ts";
import type { QueryContext } from "./context.ts";
import { INTERNAL, TRACE_ID, traceSummaryOf } from "./trace-summary.ts";

/** A viewer asks for one trace again with each span that they select. Sizes are OTLP bytes. */
const RECENT = { max: 8, maxSize: 32 * 2 ** 20, ttl: 5 * 60_000, ttlAutopurge: true };
const recentByDatabase = new WeakMap<QueryContext["prisma"], LRUCache<string, SpanView[]>>();

export async function getTrace(
  { prisma, projects }: QueryContext,
  { project, traceId }: { project: string; traceId: string },
): Promise<TraceDetail | null> {
  if (!TRACE_ID.test(traceId)) return null;
  const key = { projectId: await projects.idToRead(project), traceId };
  const found = await prisma.agentTrace.findUnique({
    where: { projectId_traceId: key },
    omit: { ...INTERNAL, incarnation: false },
  });
  if (!found) return null;
  const { incarnation, ...row } = found;

  const recent = recentByDatabase.get(prisma) ?? new LRUCache<string, SpanView[]>(RECENT);
  recentByDatabase.set(prisma, recent);
  // Chunks are only ever added, so these say exactly which spans the trace has.
  const version = [key.projectId, traceId, incarnation, row.spanCount].join();
  let spans = recent.get(version);
  if (!spans) {
    // Only the chunks that the row counts, in case a write has come between the two reads.
    const chunks = await prisma.spanChunk.findMany({
      where: { ...key, position: { lt: row.spanCount } },
      select: { spans: true },
    });
    const requests = chunks.map((chunk) => chunkRequest(chunk.spans));
    spans = requests.flatMap(viewSpans).sort((a, b) => byStart(a.fact, b.fact));
    recent.set(version, spans, { size: requests.reduce((sum, { length }) => sum + length, 1) });
  }
  const feedback = await readFeedback(prisma, key);
  return { ...traceSummaryOf(row, feedback.at(-1)?.success), spans, feedback };
}
