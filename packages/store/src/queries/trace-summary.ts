import { RUN_OUTCOMES } from "@belay/sdk/conventions";
import { oneOf } from "../formats/words.ts";
import type { AgentTrace } from "../generated/client.ts";
import type { TraceSummary } from "../views.ts";
import { hexOf } from "./cursor.ts";

export const TRACE_ID = /^[0-9a-f]{32}$/i;

/** The columns that only the store itself reads. */
export const INTERNAL = {
  projectId: true,
  incarnation: true,
  lastDay: true,
  rebuildId: true,
  agents: true,
  failovers: true,
  searchText: true,
  isIndexed: true,
} as const;

/** `verdict` is that of the latest feedback. */
export function traceSummaryOf(
  row: Omit<AgentTrace, keyof typeof INTERNAL>,
  verdict: boolean | undefined,
): TraceSummary {
  return {
    ...row,
    traceId: hexOf(row.traceId),
    startedAt: row.startedAt.toISOString(),
    outcome: row.outcome === null ? null : oneOf(RUN_OUTCOMES, row.outcome),
    success: verdict ?? row.success,
    inputTokens: Number(row.inputTokens),
    outputTokens: Number(row.outputTokens),
  };
}
