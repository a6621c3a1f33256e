import type { AttemptFact, CallFact } from "@belay/ingest";
import { packChain } from "../formats/chain.ts";
import type { Prisma } from "../generated/client.ts";
import { troubleOf } from "../lists/trouble.ts";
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
  textList,
  timestamp,
} from "../sql/column-types.ts";
import { toCount } from "../traces/counts.ts";
import { errorGroupOfCall } from "../traces/error-group.ts";
import { isCountedCall, placementOf, type SpanNode } from "../traces/span-node.ts";
import type { TraceKey } from "./parcel.ts";
import type { TraceChange } from "./trace-change.ts";
import { keyColumns } from "./trace-rows.ts";

/** Keeps the row narrow. The trace's chunks and the rollups have every attempt. */
const MAX_PACKED_ATTEMPTS = 100;

type CallKey = TraceKey & { spanId: string };
type CallRow = ReturnType<typeof rowOf>;

const CALL_KEY = ["projectId", "traceId", "spanId"] as const;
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
  errorGroupId: int4,
  trouble: textList,
  chain: bytea,
};

/** Writes the calls that are new or changed. */
export function writeCalls(
  changes: TraceChange[],
  ledger: Ledger,
  admitted: Admitted,
): Prisma.Sql[] {
  const [fresh, changed]: [CallRow[], CallRow[]] = [[], []];
  for (const change of changes) {
    for (const [node, before] of change.touched) {
      const call = node.fact;
      if (call.role !== "call" || !isCountedCall(node, call)) continue;
      const { agent, attempts = [] } = placementOf(node);
      const series = seriesOf(change.projectId, agent, call, "call", call.tool, call.toolVersion);
      const seriesId = admitted.seriesIdAt(ledger.account(series), minuteOf(call.startUs / 1000));
      (before ? changed : fresh).push(rowOf(change, node, call, attempts, seriesId));
    }
  }
  // A plain insert is much cheaper.
  const statements = fresh.length > 0 ? [insertRows("ToolCall", callColumns, fresh)] : [];
  if (changed.length > 0) statements.push(upsertRows("ToolCall", callColumns, CALL_KEY, changed));
  return statements;
}

/** Removes the calls that turned out to be second records of another. */
export async function removeRepeats(
  tx: Prisma.TransactionClient,
  changes: TraceChange[],
): Promise<void> {
  const repeats: CallKey[] = [];
  for (const { projectId, traceId, touched } of changes) {
    touched.forEach((before, node) => {
      const { fact } = node;
      if (fact.role === "call" && before?.counts && !isCountedCall(node, fact)) {
        repeats.push({ projectId, traceId, spanId: fact.spanId });
      }
    });
  }
  if (repeats.length === 0) return;
  await tx.$executeRaw`
    DELETE FROM "ToolCall"
    WHERE ("projectId", "traceId", "spanId") IN (${selectRows(callKeyColumns, repeats)})`;
}

function rowOf(
  trace: TraceKey,
  node: SpanNode,
  call: CallFact,
  attempts: AttemptFact[],
  seriesId: bigint,
) {
  const group = errorGroupOfCall(call, attempts);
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
    errorGroup: group?.text,
    errorGroupId: group?.id,
    trouble: troubleOf(call, attempts),
    chain: call.native ? packChain(call, attempts.slice(0, MAX_PACKED_ATTEMPTS)) : undefined,
  };
}
