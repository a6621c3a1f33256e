/** What sums cannot say: how the chain stood at the end of the range. */
import { unpackChain } from "../formats/chain.ts";
import { cleanText } from "../formats/text.ts";
import type { QueryContext } from "../queries/context.ts";
import { callsInScope } from "./calls-in-scope.ts";
import type { BreakerView, TrendQuery } from "./views.ts";

const LATEST_CALLS = 200;

export type LatestChain = ReturnType<typeof unpackChain> & { startedAt: Date };

/** Newest first. */
export async function readLatestChains(
  context: QueryContext,
  query: TrendQuery & { tool: string },
): Promise<LatestChain[]> {
  const rows = await context.prisma.$queryRaw<{ startedAt: Date; chain: Uint8Array | null }[]>`
    SELECT "startedAt", chain FROM "ToolCall"
    WHERE "projectId" = ${await context.projects.idToRead(query.project)}
      AND tool = ${cleanText(query.tool)} AND ${await callsInScope(context, query)}
    ORDER BY "startedAt" DESC LIMIT ${LATEST_CALLS}`;
  return rows.flatMap(({ startedAt, chain }) =>
    chain ? { ...unpackChain(chain), startedAt } : [],
  );
}

/** An open breaker lets probes through, so only an attempt that found the system up closes it. */
export function breakerOf(strategy: string, chains: LatestChain[]): BreakerView | null {
  let latest: string | undefined;
  for (const { startedAt, skips, attempts } of chains) {
    const tried = attempts.filter((attempt) => attempt.strategy === strategy);
    const isOpen = skips.some(
      (skip) => skip.strategy === strategy && skip.reason === "circuit_open",
    );
    if (!isOpen && tried.length === 0) continue;
    latest ??= startedAt.toISOString();
    if (isOpen) return { state: "open", at: latest };
    if (tried.some(({ failure }) => failure !== "transient" && failure !== "timeout")) break;
  }
  return latest === undefined ? null : { state: "closed", at: latest };
}

/** The budget can only shorten a timeout. */
export function longestTimeoutOf(strategy: string, chains: LatestChain[]): number | null {
  const timeouts = chains
    .flatMap(({ attempts }) => attempts)
    .flatMap((attempt) => (attempt.strategy === strategy ? (attempt.timeoutMs ?? []) : []));
  return timeouts.length > 0 ? Math.max(...timeouts) : null;
}
