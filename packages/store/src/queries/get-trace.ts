import type { SpanView } from "@belay/ingest";
import { LRUCache } from "lru-cache";
import { readFeedback } from "../feedback/feedback.ts";
import { byStart } from "../traces/ranking.ts";
import type { TraceDetail } from "../views.ts";
import type { QueryContext } from "./context.ts";
import { openSpans } from "./open-spans.ts";
import { INTERNAL, TRACE_ID, traceSummaryOf } from "./trace-summary.ts";

/** A viewer asks for one trace again with each span that they select. Sizes are of memory. */
const RECENT = { max: 8, maxSize: 128 * 2 ** 20, ttl: 5 * 60_000, ttlAutopurge: true };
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
    const opened = await openSpans({ prisma, projectId: key.projectId }, traceId, row.spanCount);
    spans = opened.spans.sort((a, b) => byStart(a.fact, b.fact));
    recent.set(version, spans, { size: opened.bytes + 1 });
  }
  const feedback = await readFeedback(prisma, key);
  return { ...traceSummaryOf(row, feedback.at(-1)?.success), spans, feedback };
}
