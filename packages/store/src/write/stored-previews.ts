import { Prisma } from "../generated/client.ts";
import { type Preview, SIDES } from "../traces/ranking.ts";

/** Of the "AgentTrace" row that the query names `t`. */
export const PREVIEW_COLUMNS = Prisma.sql`
  t.request, encode(t."requestSpanId", 'hex') AS "requestSpanId",
  t.response, encode(t."responseSpanId", 'hex') AS "responseSpanId"`;

export type PreviewRow = Record<Preview["side"] | `${Preview["side"]}SpanId`, string | null>;

export function previewsIn(row: PreviewRow): Preview[] {
  return SIDES.flatMap((side) => {
    const [text, spanId] = [row[side], row[`${side}SpanId`]];
    return text === null || spanId === null ? [] : { side, spanId, text };
  });
}
