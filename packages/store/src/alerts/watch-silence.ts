import type { Range } from "@belay/insights";
import {
  type Counts,
  isHeard,
  RETIRED_AFTER_MS,
  reasonForSilence,
  type SilenceWatch,
  silenceSlices,
} from "@belay/insights/objectives";
import type { QueryContext } from "../queries/context.ts";
import { inMinutes, type Scope } from "../review/sums.ts";
import { readTallies } from "../rollups/read-tallies.ts";
import { Slot } from "../rollups/slots.ts";
import { end, fire, latestAlerts } from "./alerts.ts";
import type { WatchedProject } from "./outbox.ts";

const HEARD = { ending: "recovered", reason: "It is sending traces again." } as const;
const RETIRED = {
  ending: "retired",
  reason: "It has been silent for over two weeks, and is taken to be retired.",
} as const;

export async function watchSilence(
  { prisma }: QueryContext,
  { id: projectId, name: project, timeZone }: WatchedProject,
  clock: Omit<SilenceWatch, "timeZone">,
): Promise<void> {
  const watch = { ...clock, timeZone };
  const occasion = { project, nowMs: clock.nowMs };
  const { recent, usual } = silenceSlices(watch);
  const alerts = await latestAlerts(prisma, projectId);
  // Any span is a sign of life, since a run is reported only when it ends.
  const spans = await readCounts({ prisma, projectId }, "trace", Slot.spans, recent);
  const runs = await readCounts({ prisma, projectId }, "run", Slot.count, usual);

  for (const alert of alerts.values()) {
    if (alert.objectiveId !== null || alert.endedAt) continue;
    const firedAtMs = alert.firedAt.getTime();
    const heard = isHeard(watch, spans.get(alert.name) ?? [], firedAtMs);
    if (!heard && clock.nowMs - firedAtMs < RETIRED_AFTER_MS) continue;
    await prisma.$transaction((tx) => end(tx, alert, heard ? HEARD : RETIRED, occasion));
  }
  for (const [name, usualRuns] of runs) {
    const source = `silence:${name}`;
    const latest = alerts.get(source);
    if (!name || (latest && !latest.endedAt)) continue;
    const reason = reasonForSilence(watch, spans.get(name) ?? [], usualRuns);
    if (!reason) continue;
    const title = `No traffic from ${name}`;
    const alert = { projectId, source, objectiveId: null, kind: "agent", name, title, reason };
    await prisma.$transaction((tx) => fire(tx, alert, latest, occasion));
  }
}

async function readCounts(
  { prisma, projectId }: Scope,
  kind: "trace" | "run",
  slot: number,
  ranges: Range[],
) {
  const rows = await readTallies(prisma, {
    projectId,
    kind,
    by: "agent",
    ranges: inMinutes(ranges),
  });
  const byAgent = new Map<string, Counts>();
  for (const { name, range, tally } of rows) {
    const slice = ranges[range];
    if (slice)
      byAgent.set(name, [...(byAgent.get(name) ?? []), { ...slice, count: tally.get(slot) }]);
  }
  return byAgent;
}
