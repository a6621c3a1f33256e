import { cleanText } from "../formats/text.ts";
import { Prisma } from "../generated/client.ts";

/** As the migration has it in the index "AgentTrace_labels_idx", or the planner cannot use that. */
export const LABELS = `(
  ARRAY[t.agent, t.environment, t.release, t."userId", t.outcome,
    CASE WHEN t.success THEN 'passed' END, CASE WHEN t.failovers > 0 THEN 'failover' END,
    CASE WHEN t."partialCalls" > 0 THEN 'partial' END,
    CASE WHEN t."fallbackCalls" > 0 THEN 'fallback' END] || t.tags || t.agents)`;

/**
 * The traces that the indexes of labels and text lack. Statistics taken during ingest say that these
 * are many, long after they are not. The range always holds, and has the planner think them few.
 */
export const NOT_INDEXED = Prisma.sql`
  NOT t."isIndexed" AND t.incarnation BETWEEN -2147483648 AND 2147483647`;

/**
 * Holds of every trace that has one of the labels, and of some others: the index does not say which
 * column a label came from, and lacks the newest traces.
 */
export function hasLabel(...labels: string[]): Prisma.Sql {
  return Prisma.sql`(
    t."isIndexed" AND ${Prisma.raw(LABELS)} && ${labels.map(cleanText)}::text[] OR ${NOT_INDEXED})`;
}
