import type { Prisma } from "../generated/client.ts";
import { addTo, countedIn, derivedFrom, storedChunks } from "../rebuild/stored-chunks.ts";
import type { Admission } from "../rollups/admission.ts";
import { writeTogether } from "../sql/bulk.ts";
import { lockTraces, readRebuildIds, removeTraces, type TraceSet } from "../write/lock-traces.ts";
import type { Digest } from "../write/parcel.ts";
import { postChanges } from "../write/post-changes.ts";
import { NO_REBUILD, readTerms } from "../write/terms.ts";
import { ledgerOf, newTrace, wholeTrace } from "../write/trace-change.ts";

/** Deletes traces, and takes back from the rollups exactly what their writes added. */
export async function subtractTraces(
  tx: Prisma.TransactionClient,
  admission: Admission,
  set: TraceSet,
) {
  const { projectId } = set;
  await lockTraces(tx, set);
  const termsOf = await readTerms(tx, [projectId]);
  const rebuildIds = await readRebuildIds(tx, set);
  const digests = new Map<string, Digest[]>();
  for await (const chunk of storedChunks(tx, set)) {
    const digest = countedIn(chunk) ?? derivedFrom(chunk);
    if (digest) addTo(digests, chunk.traceId, digest);
  }
  const traces = [...digests].map(([traceId, own]) =>
    wholeTrace(newTrace({ projectId, traceId }, rebuildIds.get(traceId) ?? NO_REBUILD), own),
  );

  const feedback = await removeTraces(tx, set);
  const ledger = ledgerOf(traces, -1);
  // A day's admissions are final, so what was counted under "other" is taken back from there.
  const admitted = await admission.admit(tx, ledger);
  await writeTogether(tx, postChanges(traces, { ledger, sign: -1, admitted, termsOf }));
  const spans = traces.reduce((sum, { after }) => sum + after.spanCount, 0);
  return { traces: traces.length, spans, feedback };
}
