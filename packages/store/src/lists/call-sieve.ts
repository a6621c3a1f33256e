import { unpackChain } from "../formats/chain.ts";
import type { ToolCall } from "../generated/client.ts";
import { millionths } from "./call-conditions.ts";
import type { Sieve } from "./listing.ts";
import type { Scope } from "./scope.ts";
import { ROWS_PER_SEARCH, SpanSearch } from "./span-search.ts";
import type { CallsQuery } from "./views.ts";

export type CallRow = Omit<ToolCall, "projectId" | "spanId" | "trouble"> & {
  spanId: string;
  /** Of its trace. Read only for a search of the spans. */
  spanCount?: number;
};

const CHAINS_PER_READ = 1000;

/** The filters that need a call's packed attempts or its spans. Undefined without any. */
export function callSieve(scope: Scope, query: CallsQuery): Sieve<CallRow> | undefined {
  const hasAttempt = attemptTest(query);
  const search = SpanSearch.for(scope, query);
  const byAttempt = (rows: CallRow[]) => (hasAttempt ? rows.filter(hasAttempt) : rows);
  if (!search) {
    return (
      hasAttempt && {
        rowsPerRead: CHAINS_PER_READ,
        costOf: () => 1,
        keep: async (rows) => byAttempt(rows),
      }
    );
  }
  const paidFor = new Set<string>();
  return {
    rowsPerRead: ROWS_PER_SEARCH,
    costOf({ traceId, spanCount = 1 }) {
      const cost = paidFor.has(traceId) ? 0 : spanCount;
      paidFor.add(traceId);
      return cost;
    },
    async keep(rows) {
      const calls = byAttempt(rows);
      await search.read(calls.map((call) => call.traceId));
      return calls.filter((call) => search.matches(call.traceId, call.spanId));
    },
  };
}

function attemptTest(query: CallsQuery): ((call: CallRow) => boolean) | undefined {
  const { strategy, attemptMinMs, attemptMaxMs } = query;
  const { attemptMinCompleteness: min, attemptMaxCompleteness: max } = query;
  if ((attemptMinMs ?? attemptMaxMs ?? min ?? max) === undefined) return undefined;
  const isAsLong = (ms: number) =>
    ms > (attemptMinMs ?? -1) && ms <= (attemptMaxMs ?? Number.POSITIVE_INFINITY);
  const isAsComplete = (completeness: number | undefined) =>
    completeness === undefined
      ? (min ?? max) === undefined
      : millionths(completeness) > millionths(min ?? -1) &&
        millionths(completeness) <= millionths(max ?? 1);
  return ({ chain }) =>
    chain !== null &&
    unpackChain(chain).attempts.some(
      (attempt) =>
        (strategy === undefined || attempt.strategy === strategy) &&
        isAsLong(attempt.durationNs / 1e6) &&
        isAsComplete(attempt.completeness),
    );
}
