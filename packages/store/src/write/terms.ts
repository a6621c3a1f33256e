import { lendBytes } from "../database/lent-bytes.ts";
import { Prisma } from "../generated/client.ts";
import { dayOf, minuteOf } from "../rollups/tiers.ts";
import { arrayOf } from "../sql/bulk.ts";
import { int4 } from "../sql/column-types.ts";

/** What a project asks of everyone who changes its traces or rollups. See `Project` in the schema. */
export interface Terms {
  traceRetentionDays: number | null;
  tracesFromDay: number;
  rollupsFromDay: number;
  rebuildId: number;
}

export type TermsOf = (projectId: number) => Terms;

export const NO_REBUILD = 0;

export const NO_TERMS: Terms = {
  traceRetentionDays: null,
  tracesFromDay: 0,
  rollupsFromDay: 0,
  rebuildId: NO_REBUILD,
};

/**
 * Read them after locking the traces. A watermark is committed before any trace beneath it is
 * deleted, and a rebuild starts only when no trace is locked, so what is read then can be relied on.
 */
export async function readTerms(
  tx: Prisma.TransactionClient,
  projectIds: number[],
): Promise<TermsOf> {
  const query = Prisma.sql`
    SELECT id, "traceRetentionDays", "tracesFromDay", "rollupsFromDay", "rebuildId"
    FROM "Project" WHERE id = ANY (${arrayOf(int4, projectIds)})`;
  // Every write asks, and the embedded database plans a lent statement only once.
  const rows = await lendBytes(query, (sql) => tx.$queryRaw<(Terms & { id: number })[]>(sql));
  const byId = new Map(rows.map(({ id, ...terms }) => [id, terms]));
  return (projectId) => byId.get(projectId) ?? NO_TERMS;
}

/** A day expires only when all of it is older than the period. */
export function firstDayWithin(periodDays: number | null): number {
  return periodDays === null ? 0 : dayOf(minuteOf(Date.now())) - periodDays;
}

/** An earlier span has expired, or may have been counted and deleted already. */
export function firstDayAccepted({ tracesFromDay, traceRetentionDays }: Terms): number {
  return Math.max(tracesFromDay, firstDayWithin(traceRetentionDays));
}
