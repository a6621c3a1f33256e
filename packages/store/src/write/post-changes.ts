import type { Prisma } from "../generated/client.ts";
import type { Admitted } from "../rollups/admission.ts";
import { appendDeltas } from "../rollups/deltas.ts";
import type { Ledger } from "../rollups/ledger.ts";
import type { Sign } from "../rollups/postings.ts";
import { NO_REBUILD, type TermsOf } from "./terms.ts";
import { ledgerOf, type TraceChange } from "./trace-change.ts";

interface Posting {
  /** Of all the changes, with this sign. */
  ledger: Ledger;
  sign: Sign;
  admitted: Admitted;
  termsOf: TermsOf;
}

/**
 * Appends the changes' deltas. A rebuild must hear of a change to a trace that it has counted, but
 * not of one to a trace that it has yet to reach, which it will count as it then stands.
 */
export function postChanges(
  changes: TraceChange[],
  { ledger, sign, admitted, termsOf }: Posting,
): Prisma.Sql[] {
  const isAwaited = ({ projectId, rebuildId }: TraceChange) =>
    termsOf(projectId).rebuildId !== NO_REBUILD && termsOf(projectId).rebuildId !== rebuildId;
  const awaited = changes.filter(isAwaited);
  if (awaited.length === 0) return appendDeltas(ledger, admitted, termsOf);

  const counted = changes.filter((change) => !isAwaited(change));
  const chartsOnly = (projectId: number) => ({ ...termsOf(projectId), rebuildId: NO_REBUILD });
  return [
    ...appendDeltas(ledgerOf(counted, sign), admitted, termsOf),
    ...appendDeltas(ledgerOf(awaited, sign), admitted, chartsOnly),
  ];
}
