import { lendBytes } from "../database/lent-bytes.ts";
import { Prisma } from "../generated/client.ts";
import { type Columns, insertRows, upsertRows } from "../sql/bulk.ts";
import {
  bool,
  bytea,
  float8,
  hexSpanId,
  hexTraceId,
  int4,
  int8,
  text,
  textList,
  timestamp,
} from "../sql/column-types.ts";
import type { Outline } from "../traces/outline.ts";
import { keyOf, type TraceKey } from "./parcel.ts";
import type { KnownTrace, TraceChange } from "./trace-change.ts";

export const keyColumns: Columns<TraceKey> = { projectId: int4, traceId: hexTraceId };

/** What is to be written in a trace's row. */
export type Draft = Omit<KnownTrace, "tree" | "outline"> & { after: Outline };

type TraceRow = Omit<Draft, "after"> & Outline & { isIndexed: boolean };

const traceColumns: Columns<TraceRow> = {
  ...keyColumns,
  incarnation: int4,
  rebuildId: int4,
  startedAt: timestamp,
  lastDay: int4,
  durationMs: float8,
  inputTokens: int8,
  outputTokens: int8,
  spanCount: int4,
  errorSpans: int4,
  steps: int4,
  toolCalls: int4,
  failedCalls: int4,
  unknownCalls: int4,
  partialCalls: int4,
  fallbackCalls: int4,
  modelCalls: int4,
  failovers: int4,
  hasRoot: bool,
  success: bool,
  outcome: text,
  name: text,
  agent: text,
  agents: textList,
  service: text,
  environment: text,
  release: text,
  sessionId: text,
  userId: text,
  tags: textList,
  request: text,
  requestSpanId: hexSpanId,
  response: text,
  responseSpanId: hexSpanId,
  searchText: text,
  isIndexed: bool,
};

const chunkColumns = { ...keyColumns, position: int4, skeleton: bytea, spans: bytea, tail: bytea };

function rowOf({ projectId, traceId, incarnation, rebuildId, after }: Draft): TraceRow {
  return Object.assign({ projectId, traceId, incarnation, rebuildId, isIndexed: false }, after);
}

/**
 * Inserts the traces that are new and returns their keys. It locks the others without changing
 * them. Every writer goes in the same order, so two cannot deadlock.
 */
export async function claimTraces(
  tx: Prisma.TransactionClient,
  drafts: Draft[],
): Promise<Set<string>> {
  const rows = drafts
    .map(rowOf)
    .sort((a, b) => a.projectId - b.projectId || (a.traceId < b.traceId ? -1 : 1));
  const claim = Prisma.sql`
    ${insertRows("AgentTrace", traceColumns, rows)}
    ON CONFLICT ("projectId", "traceId") DO UPDATE SET steps = EXCLUDED.steps WHERE false
    RETURNING "projectId", replace("traceId"::text, '-', '') AS "traceId"`;
  const inserted = await lendBytes(claim, (sql) => tx.$queryRaw<TraceKey[]>(sql));
  return new Set(inserted.map(keyOf));
}

export function updateTraces(changes: TraceChange[]): Prisma.Sql[] {
  const rows = changes.map(rowOf);
  if (rows.length === 0) return [];
  return [upsertRows("AgentTrace", traceColumns, ["projectId", "traceId"], rows)];
}

export function appendChunks(changes: TraceChange[]): Prisma.Sql {
  const rows = changes.flatMap(({ projectId, traceId, additions }) =>
    additions.map(({ position, parcel }) => ({
      projectId,
      traceId,
      position,
      skeleton: parcel.skeleton,
      spans: parcel.chunk.spans,
      tail: parcel.chunk.tail,
    })),
  );
  return insertRows("SpanChunk", chunkColumns, rows);
}
