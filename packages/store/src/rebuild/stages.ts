/** One short step of each stage of a rebuild. Each runs in a transaction that holds its row. */
import { Prisma, type Rebuild } from "../generated/client.ts";
import type { Admission, Admitted } from "../rollups/admission.ts";
import { BEFORE_ALL_TRACES, tracesAfter } from "../traces/oldest-first.ts";
import { firstTransaction } from "../write/load.ts";
import { HEX_TRACE_ID, readRebuildIds } from "../write/lock-traces.ts";
import { NO_REBUILD } from "../write/terms.ts";
import { type Place, type PlaceIn, TRACE_TABLES } from "./place.ts";
import { recountTraces } from "./recount-traces.ts";
import { BEFORE_ALL_BUCKETS, clearRecount, replaceRollups } from "./replace-rollups.ts";

const IDS_PER_READ = 2000;
/** Their sizes are not known. */
const STRAYS_PER_STEP = 20;

interface Step {
  tx: Prisma.TransactionClient;
  rebuild: Rebuild;
  admission: Admission;
}

export interface Advance {
  place: Place;
  traces?: number;
  unreadableChunks?: number;
  repairedRollups?: number;
  admitted?: Admitted;
  /** Compaction must go on before the rebuild can. */
  awaitsCompaction?: boolean;
}

export async function advance(step: Step, place: Place): Promise<Advance> {
  switch (place.stage) {
    case "traces":
      return recountNext(step, place);
    case "strays":
      return recountStrays(step, place);
    case "rollups":
      return replaceNext(step, place);
    case "clearing":
      return { place: (await clearRecount(step.tx, step.rebuild.projectId)) ? place : DONE };
    case "done":
      return { place };
  }
}

const DONE: Place = { stage: "done" };

const recount = ({ tx, admission, rebuild: { id, projectId } }: Step, traceIds: string[]) =>
  traceIds.length > 0 ? recountTraces(tx, admission, id, { projectId, traceIds }) : {};

/** The start of the search of this table, or else the next stage. */
function straysOf(index: number): Place {
  const table = TRACE_TABLES[index];
  return table
    ? { stage: "strays", table, traceId: BEFORE_ALL_TRACES.traceId }
    : { stage: "rollups", after: BEFORE_ALL_BUCKETS };
}

async function recountNext(step: Step, place: PlaceIn<"traces">): Promise<Advance> {
  const { id, projectId } = step.rebuild;
  const uncounted = Prisma.sql`"rebuildId" <> ${id}`;
  const traces = firstTransaction(await tracesAfter(step.tx, projectId, place, uncounted));
  const last = traces.at(-1);
  if (!last) return { place: straysOf(0) };
  const traceIds = traces.map(({ traceId }) => traceId);
  const next = { ...place, startedAt: last.startedAt, traceId: last.traceId };
  return { ...(await recount(step, traceIds)), place: next };
}

async function recountStrays(step: Step, place: PlaceIn<"strays">): Promise<Advance> {
  const { id, projectId } = step.rebuild;
  const rows = await step.tx.$queryRaw<{ traceId: string }[]>`
    SELECT ${HEX_TRACE_ID} FROM ${Prisma.raw(`"${place.table}"`)} AS t
    WHERE "projectId" = ${projectId} AND t."traceId" > ${place.traceId}::uuid
    ORDER BY t."traceId" LIMIT ${IDS_PER_READ}`;
  const traceIds = [...new Set(rows.map(({ traceId }) => traceId))];
  const countedBy = await readRebuildIds(step.tx, { projectId, traceIds });
  const strays = traceIds.filter((one) => countedBy.get(one) !== id).slice(0, STRAYS_PER_STEP);
  const last = strays[STRAYS_PER_STEP - 1] ?? rows[IDS_PER_READ - 1]?.traceId;
  const next = last ? { ...place, traceId: last } : straysOf(TRACE_TABLES.indexOf(place.table) + 1);
  return { ...(await recount(step, strays)), place: next };
}

async function replaceNext({ tx, rebuild }: Step, place: PlaceIn<"rollups">): Promise<Advance> {
  const { id, projectId } = rebuild;
  // These are from before their traces were recounted. No more can come.
  const earlier = await tx.rollupDelta.findFirst({
    where: { projectId, rebuildId: { not: id } },
    select: { id: true },
  });
  if (earlier) return { place, awaitsCompaction: true };

  const { after, repaired } = await replaceRollups(tx, projectId, place.after);
  if (after) return { place: { ...place, after }, repairedRollups: repaired };
  await tx.project.update({ where: { id: projectId }, data: { rebuildId: NO_REBUILD } });
  return { place: { stage: "clearing" }, repairedRollups: repaired };
}
