import type { Prisma } from "../generated/client.ts";
import { type StoredEntry, storedEntryOf } from "../journal/entry-rows.ts";
import type { QueryContext } from "../queries/context.ts";
import { contextOf, outcomeOf, pendingCallOf } from "./call-context.ts";
import { DEFAULT_LIMIT, pageOf, placeOf } from "./paging.ts";
import type { PageQuery, QueuedRetryView, RetryPage } from "./views.ts";

export const QUEUED = { workerHash: { not: null } };

export async function listRetries(
  { prisma, projects }: QueryContext,
  { project, cursor, limit = DEFAULT_LIMIT }: PageQuery,
): Promise<RetryPage> {
  const found = await prisma.journalEntry.findMany({
    where: { projectId: await projects.idToRead(project), ...QUEUED, ...after(cursor) },
    orderBy: [{ dueAtMs: "asc" }, { id: "asc" }],
    take: limit + 1,
  });
  const { rows, nextCursor } = pageOf(found, limit, ({ dueAtMs, id }) => ({
    ms: dueAtMs ?? 0,
    id,
  }));
  return { retries: rows.map(storedEntryOf).flatMap(viewOf), nextCursor };
}

function after(cursor: string | undefined): Prisma.JournalEntryWhereInput {
  if (cursor === undefined) return {};
  const { ms, id } = placeOf(cursor);
  return { OR: [{ dueAtMs: { gt: ms } }, { dueAtMs: ms, id: { gt: id } }] };
}

function viewOf({ entry, skewMs }: StoredEntry): QueuedRetryView | [] {
  if (!entry.retry) return [];
  return {
    ...pendingCallOf(contextOf(entry), outcomeOf(entry)),
    dueAt: new Date(entry.retry.dueAtMs + skewMs).toISOString(),
    expiresAt: new Date(entry.retry.expiresAtMs + skewMs).toISOString(),
    round: entry.round,
    needsContext: entry.retry.needsContext,
  };
}
