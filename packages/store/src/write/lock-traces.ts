import { Prisma } from "../generated/client.ts";
import { arrayOf } from "../sql/bulk.ts";
import { hexTraceId } from "../sql/column-types.ts";
import { blankDraft } from "./blank-draft.ts";
import { NO_REBUILD } from "./terms.ts";
import { claimTraces } from "./trace-rows.ts";

/** Some traces of one project. The ids are in lower-case hex. */
export interface TraceSet {
  projectId: number;
  traceIds: string[];
}

export const HEX_TRACE_ID = Prisma.sql`replace("traceId"::text, '-', '') AS "traceId"`;

/** A condition on any table of traces. */
export const inSet = ({ projectId, traceIds }: TraceSet) =>
  Prisma.sql`"projectId" = ${projectId} AND "traceId" = ANY (${arrayOf(hexTraceId, traceIds)})`;

/** Locks traces just as a writer does, so that the two cannot deadlock. See `blankDraft`. */
export async function lockTraces(
  tx: Prisma.TransactionClient,
  { projectId, traceIds }: TraceSet,
): Promise<void> {
  const blanks = traceIds.map((traceId) => blankDraft({ projectId, traceId }, NO_REBUILD));
  await claimTraces(tx, blanks);
}

/** The traces must be locked. Returns the number of rows. */
export function deleteRows(
  tx: Prisma.TransactionClient,
  table: "AgentTrace" | "SpanChunk" | "ToolCall" | "Feedback",
  set: TraceSet,
): Promise<number> {
  return tx.$executeRaw`DELETE FROM ${Prisma.raw(`"${table}"`)} WHERE ${inSet(set)}`;
}

/** Removes all that the locked traces have, but for their sums. Returns how much feedback went. */
export async function removeTraces(tx: Prisma.TransactionClient, set: TraceSet): Promise<number> {
  await deleteRows(tx, "AgentTrace", set);
  await deleteRows(tx, "SpanChunk", set);
  await deleteRows(tx, "ToolCall", set);
  return deleteRows(tx, "Feedback", set);
}

/** The last rebuild that counted each trace. */
export async function readRebuildIds(tx: Prisma.TransactionClient, set: TraceSet) {
  const rows = await tx.$queryRaw<{ traceId: string; rebuildId: number }[]>`
    SELECT ${HEX_TRACE_ID}, "rebuildId" FROM "AgentTrace" WHERE ${inSet(set)}`;
  return new Map(rows.map(({ traceId, rebuildId }) => [traceId, rebuildId]));
}
