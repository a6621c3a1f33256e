import { cleanText } from "../formats/text.ts";
import type { Prisma } from "../generated/client.ts";
import type { QueryContext } from "../queries/context.ts";
import { summaryOf, UNRESOLVED } from "./handoff-rows.ts";
import { DEFAULT_LIMIT, pageOf, placeOf } from "./paging.ts";
import type { HandoffPage, HandoffsQuery } from "./views.ts";

export async function listHandoffs(
  { prisma, projects }: QueryContext,
  query: HandoffsQuery,
): Promise<HandoffPage> {
  const { state, queue, tool, traceId, limit = DEFAULT_LIMIT } = query;
  const direction = query.order === "oldest" ? "asc" : "desc";
  const found = await prisma.handoff.findMany({
    where: {
      projectId: await projects.idToRead(query.project),
      state: state === "unresolved" ? UNRESOLVED : state,
      queue: queue && cleanText(queue),
      tool: tool && cleanText(tool),
      traceId: traceId && cleanText(traceId).toLowerCase(),
      ...after(query),
    },
    orderBy: [{ createdAt: direction }, { id: direction }],
    omit: { earlierCalls: true },
    take: limit + 1,
  });
  const { rows, nextCursor } = pageOf(found, limit, ({ createdAt, id }) => ({
    ms: createdAt.getTime(),
    id,
  }));
  return { handoffs: rows.map(summaryOf), nextCursor };
}

function after({ cursor, order }: HandoffsQuery): Prisma.HandoffWhereInput {
  if (cursor === undefined) return {};
  const { ms, id } = placeOf(cursor);
  // No handoff is from the future, and the database cannot hold every date that a cursor can.
  const at = new Date(Math.min(ms, Date.UTC(9999, 0)));
  return order === "oldest"
    ? { createdAt: { gte: at }, OR: [{ createdAt: { gt: at } }, { id: { gt: id } }] }
    : { createdAt: { lte: at }, OR: [{ createdAt: { lt: at } }, { id: { lt: id } }] };
}
