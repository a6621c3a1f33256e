import {
  burnSlices,
  type Events,
  OBJECTIVE_KINDS,
  OBJECTIVE_METRICS,
  type Objective,
  type Reading,
  unitOf,
} from "@belay/insights/objectives";
import { oneOf } from "../formats/words.ts";
import type { Alert, Objective as ObjectiveRow, PrismaClient } from "../generated/client.ts";
import { inMinutes, labelOf } from "../review/sums.ts";
import { latencySlot } from "../rollups/latency.ts";
import { readTallies } from "../rollups/read-tallies.ts";
import { OutcomeSlot, RunOutcomeSlot, Slot } from "../rollups/slots.ts";
import type { Totals } from "../rollups/totals.ts";

export async function readObjective(
  prisma: PrismaClient,
  row: ObjectiveRow,
  nowMs: number,
  latest?: Alert,
): Promise<Reading> {
  const objective: Objective = {
    kind: oneOf(OBJECTIVE_KINDS, row.kind),
    name: row.name,
    metric: oneOf(OBJECTIVE_METRICS, row.metric),
    target: row.target,
    thresholdMs: row.thresholdMs,
  };
  const moment = { nowMs, changedAtMs: (latest?.endedAt ?? latest?.firedAt)?.getTime() };
  const ranges = burnSlices(moment);
  const ofCalls = objective.kind === "tool" ? "call" : "calls";
  const tallies = await readTallies(prisma, {
    projectId: row.projectId,
    kind: unitOf(objective) === "run" ? "run" : ofCalls,
    ranges: inMinutes(ranges),
    ...labelOf(objective),
  });
  const slices = tallies.flatMap(({ range, tally }) => {
    const slice = ranges[range];
    return slice ? { ...slice, ...eventsOf(objective, tally) } : [];
  });
  return { objective, ...moment, slices };
}

function eventsOf({ kind, metric, thresholdMs }: Objective, tally: Totals): Events {
  const sum = (slots: number[]) => slots.reduce((total, slot) => total + tally.get(slot), 0);
  const count = tally.get(Slot.count);
  switch (metric) {
    case "success": {
      const [excused, bad] =
        kind === "tool"
          ? [
              [OutcomeSlot.invalid, OutcomeSlot.cancelled],
              [OutcomeSlot.failed, OutcomeSlot.unknown],
            ]
          : [
              [RunOutcomeSlot.cancelled],
              [RunOutcomeSlot.failed, RunOutcomeSlot.budget_exceeded, Slot.checksFailed],
            ];
      const total = count - sum(excused);
      return { total, bad: Math.min(sum(bad), total) };
    }
    case "fallback_rate":
      return { total: count, bad: tally.get(Slot.fallbackActivations) };
    case "completeness": {
      const total = tally.get(Slot.completenessReports);
      return { total, bad: total - tally.get(Slot.completenessMillionths) / 1e6 };
    }
    case "latency": {
      // The threshold's own bin counts as quick, so nothing within the threshold is called slow.
      const lastQuick = latencySlot((thresholdMs ?? 0) * 1e6);
      return { total: count, bad: sum(tally.slots.filter((slot) => slot > lastQuick)) };
    }
  }
}
