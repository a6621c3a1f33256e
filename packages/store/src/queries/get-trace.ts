import { readFeedback } from "../feedback/feedback.ts";
import { viewChunk } from "../formats/chunk.ts";
import { byStart } from "../traces/ranking.ts";
import type { TraceDetail } from "../views.ts";
import type { QueryContext } from "./context.ts";
import { INTERNAL, TRACE_ID, traceSummaryOf } from "./trace-summary.ts";

export async function getTrace(
  { prisma, projects }: QueryContext,
  { project, traceId }: { project: string; traceId: string },
): Promise<TraceDetail | null> {
  if (!TRACE_ID.test(traceId)) return null;
  const key = { projectId: await projects.idToRead(project), traceId };
  const row = await prisma.agentTrace.findUnique({
    where: { projectId_traceId: key },
    omit: INTERNAL,
  });
  if (!row) return null;
  // Only the chunks that the row counts, in case a write has come between the two reads.
  const chunks = await prisma.spanChunk.findMany({
    where: { ...key, position: { lt: row.spanCount } },
    select: { spans: true },
  });
  const spans = chunks.flatMap((chunk) => viewChunk(chunk.spans));
  const feedback = await readFeedback(prisma, key);
  return {
    ...traceSummaryOf(row, feedback.at(-1)?.success),
    spans: spans.sort((a, b) => byStart(a.fact, b.fact)),
    feedback,
  };
}
