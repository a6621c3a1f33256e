import type { CallFact } from "@belay/ingest";
import { packSkeleton } from "../formats/skeleton.ts";
import type { Prisma } from "../generated/client.ts";
import type { Admitted } from "../rollups/admission.ts";
import type { Ledger } from "../rollups/ledger.ts";
import { seriesOf } from "../rollups/postings.ts";
import { minuteOf } from "../rollups/tiers.ts";
import { type Columns, insertRows, selectRows, upsertRows } from "../sql/bulk.ts";
import {
  bool,
  bytea,
  float8,
  hexSpanId,
  int4,
  int8,
  text,
  timestamp,
} from "../sql/column-types.ts";
import { toCount } from "../traces/counts.ts";
import { errorGroupOf } from "../traces/error-group.ts";
import { byStart } from "../traces/ranking.ts";
import { placementOf, type SpanNode } from "../traces/span-node.ts";
import type { TraceKey } from "./parcel.ts";
import type { TraceChange } from "./trace-change.ts";
import { keyColumns } from "./trace-rows.ts";

/** Keeps the row narrow. The trace's chunks and the rollups have every attempt. */
const MAX_PACKED_ATTEMPTS = 100;

type CallKey = TraceKey & { spanId: string };
type CallRow = ReturnType<typeof rowOf>;

const callKeyColumns: Columns<CallKey> = { ...keyColumns, spanId: hexSpanId };
const callColumns: Columns<CallRow> = {
  ...callKeyColumns,
  seriesId: int8,
  startedAt: timestamp,
  durationMs: float8,
  step: int4,
  sessionId: text,
  tool: text,
  outcome: text,
  failure: text,
  completeness: float8,
  stale: bool,
  fallbackActivated: bool,
  fallbackServed: bool,
  servedBy: text,
  errorGroup: text,
  attempts: bytea,
};

/** Writes the calls that are new or changed, and removes those that turned out to be repeats. */
export async function writeCalls(
  tx: Prisma.TransactionClient,
  changes: TraceChange[],
  ledger: Ledger,
  admitted: Admitted,
): Promise<void> {
  const rows: CallRow[] = [];
  const repeats: CallKey[] = [];
  for (const change of changes) {
    const { projectId, traceId } = change;
    for (const [node, before] of change.touched) {
      const call = node.fact;
      if (call.role !== "call") continue;
      const { agent, counts } = placementOf(node);
      if (counts) {
        const series = seriesOf(projectId, agent, call, "call", call.tool, call.toolVersion);
        const seriesId = admitted.seriesIdAt(ledger.account(series), minuteOf(call.startUs / 1000));
        rows.push(rowOf(change, node, call, seriesId));
      } else if (before?.counts) {
        repeats.push({ projectId, traceId, spanId: call.spanId });
      }
    }
  }
  if (rows.length > 0) {
    // A plain insert is much cheaper, and will do when every trace is new.
    await tx.$executeRaw(
      changes.some((change) => change.before)
        ? upsertRows("ToolCall", callColumns, ["projectId", "traceId", "spanId"], rows)
        : insertRows("ToolCall", callColumns, rows),
    );
  }
  if (repeats.length > 0) {
    await tx.$executeRaw`
      DELETE FROM "ToolCall"
      WHERE ("projectId", "traceId", "spanId") IN (${selectRows(callKeyColumns, repeats)})`;
  }
}

function rowOf(trace: TraceKey, node: SpanNode, call: CallFact, seriesId: bigint) {
  const attempts = node.attempts?.sort(byStart).slice(0, MAX_PACKED_ATTEMPTS) ?? [];
  const facts = [call, ...attempts];
  const message = facts.find((fact) => fact.errorMessage)?.errorMessage;
  const turn = node.turn?.fact;
  return {
    projectId: trace.projectId,
    traceId: trace.traceId,
    spanId: call.spanId,
    seriesId,
    startedAt: Math.floor(call.startUs / 1000),
    durationMs: call.durationNs / 1e6,
    step: turn?.role === "step" && turn.step !== undefined ? toCount(turn.step) : undefined,
    sessionId: call.sessionId ?? node.run?.fact.sessionId,
    tool: call.tool,
    outcome: call.outcome,
    failure: call.failure,
    completeness: call.completeness,
    stale: call.stale,
    fallbackActivated: call.fallbackActivated,
    fallbackServed: call.fallbackServed,
    servedBy: call.servedBy,
    errorGroup: message === undefined ? undefined : errorGroupOf(message),
    attempts: call.native ? packSkeleton({ facts, previews: [] }) : undefined,
  };
}
