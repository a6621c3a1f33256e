import { packSkeleton } from "../formats/skeleton.ts";
import type { Prisma } from "../generated/client.ts";
import { type Admission, type Admitted, seriesColumns } from "../rollups/admission.ts";
import { Buckets } from "../rollups/buckets.ts";
import type { Ledger } from "../rollups/ledger.ts";
import { overflowOf, type Series } from "../rollups/series.ts";
import { upsertRows, writeTogether } from "../sql/bulk.ts";
import { lock } from "../sql/locks.ts";
import { writeCalls } from "../write/call-rows.ts";
import {
  deleteRows,
  inSet,
  lockTraces,
  readRebuildIds,
  type TraceSet,
} from "../write/lock-traces.ts";
import type { Digest } from "../write/parcel.ts";
import { PREVIEW_COLUMNS, type PreviewRow, previewsIn } from "../write/stored-previews.ts";
import { ledgerOf, newTrace, wholeTrace } from "../write/trace-change.ts";
import { updateTraces } from "../write/trace-rows.ts";
import { addTo, countedIn, derivedFrom, type StoredChunk, storedChunks } from "./stored-chunks.ts";

/** Derives the traces' rows anew from their spans, and adds the traces to the recount. */
export async function recountTraces(
  tx: Prisma.TransactionClient,
  admission: Admission,
  rebuildId: number,
  wanted: TraceSet,
) {
  const { projectId } = wanted;
  await lockTraces(tx, wanted);
  // One that was deleted and sent again meanwhile has been counted by its writer.
  const countedBy = await readRebuildIds(tx, wanted);
  const set = {
    projectId,
    traceIds: wanted.traceIds.filter((id) => countedBy.get(id) !== rebuildId),
  };
  const { digests, unreadable } = await deriveDigests(tx, set);
  const traces = [...digests].map(([traceId, own]) =>
    wholeTrace(newTrace({ projectId, traceId }, rebuildId), own),
  );

  const spanless = set.traceIds.filter((traceId) => !digests.has(traceId));
  for (const traceId of spanless) {
    const one = { projectId, traceIds: [traceId] };
    // A rebuild deletes no chunk, and a chunk needs its trace's row in order to expire.
    await (unreadable.includes(traceId)
      ? tx.$executeRaw`UPDATE "AgentTrace" SET "rebuildId" = ${rebuildId} WHERE ${inSet(one)}`
      : deleteRows(tx, "AgentTrace", one));
  }
  await deleteRows(tx, "ToolCall", set);
  const ledger = ledgerOf(traces);
  const admitted = await admission.admit(tx, ledger);
  await writeTogether(tx, [...updateTraces(traces), ...writeCalls(traces, ledger, admitted)]);
  await addToRecount(tx, ledger, admitted);
  return { traces: traces.length, unreadableChunks: unreadable.length, admitted };
}

async function deriveDigests(tx: Prisma.TransactionClient, set: TraceSet) {
  const digests = new Map<string, Digest[]>();
  /** The trace of each chunk that cannot be read. */
  const unreadable: string[] = [];
  for await (const chunk of storedChunks(tx, set)) {
    const { traceId, position } = chunk;
    const derived = derivedFrom(chunk);
    if (!derived) unreadable.push(traceId);
    const digest = derived ?? (await salvage(tx, set.projectId, chunk));
    if (!digest) continue;
    addTo(digests, traceId, digest);
    const packed = packSkeleton(digest.facts);
    if (Buffer.compare(packed, chunk.skeleton) === 0) continue;
    await tx.$executeRaw`
      UPDATE "SpanChunk" SET skeleton = ${packed}
      WHERE "projectId" = ${set.projectId} AND "traceId" = ${traceId}::uuid AND position = ${position}`;
  }
  return { digests, unreadable };
}

/** The trace's row may hold the last readable copy of the chunk's previews. */
async function salvage(tx: Prisma.TransactionClient, projectId: number, chunk: StoredChunk) {
  const counted = countedIn(chunk);
  const rows = await tx.$queryRaw<PreviewRow[]>`
    SELECT ${PREVIEW_COLUMNS} FROM "AgentTrace" AS t
    WHERE ${inSet({ projectId, traceIds: [chunk.traceId] })}`;
  return counted && { facts: counted.facts, previews: rows.flatMap(previewsIn) };
}

async function addToRecount(tx: Prisma.TransactionClient, ledger: Ledger, admitted: Admitted) {
  const buckets = new Buckets("Recount");
  const labels = new Map<bigint, Series>();
  for (const account of ledger.accounts()) {
    const { series } = account;
    for (const [minute, tally] of account.minutes) {
      const seriesId = admitted.seriesIdAt(account, minute);
      labels.set(seriesId, seriesId === account.seriesId ? series : overflowOf(series));
      buckets.add({ seriesId, projectId: series.projectId, minute }, tally);
    }
  }
  await repairSeries(tx, labels);
  await lock(tx, "compaction");
  await buckets.save(tx);
}

/** Admission writes a series only on its first day, so it would not notice one that was lost. */
async function repairSeries(tx: Prisma.TransactionClient, labels: Map<bigint, Series>) {
  const rows = [...labels].map(([seriesId, series]) => ({ ...series, seriesId }));
  await lock(tx, "seriesAdmission");
  await tx.$executeRaw`
    ${upsertRows("Series", seriesColumns, ["seriesId"], rows)}
    WHERE "Series" IS DISTINCT FROM EXCLUDED`;
}
