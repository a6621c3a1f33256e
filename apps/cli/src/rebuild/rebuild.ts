import { setTimeout as sleep } from "node:timers/promises";
import { formatCountOf } from "@belay/insights/numbers";
import { z } from "zod";
import { asOwner } from "../admin/as-owner.ts";
import type { DatabaseOptions } from "../admin/data-option.ts";
import { Progress } from "../import/progress.ts";

const POLL_MS = 250;

const status = z.object({
  state: z.string(),
  traces: z.number(),
  totalTraces: z.number(),
  repairedRollups: z.number(),
  unreadableChunks: z.number(),
  failure: z.string().nullable(),
});
const answer = z.object({ rebuild: status });

export interface RebuildOptions extends DatabaseOptions {
  project: string;
}

/** Starts a rebuild, or joins the one under way, and follows it to its end. */
export async function rebuild({ project, data }: RebuildOptions): Promise<void> {
  const path = `/rebuild?${new URLSearchParams({ project })}`;
  const progress = new Progress(process.stderr);
  const done = await asOwner({ data }, async (api) => {
    let { rebuild } = await api.json("POST", path, answer);
    while (rebuild.state !== "done") {
      if (rebuild.failure) throw new Error(`The rebuild is held up. ${rebuild.failure}`);
      progress.update(() => describeProgress(rebuild));
      await sleep(POLL_MS);
      ({ rebuild } = await api.json("GET", path, answer));
    }
    return rebuild;
  }).finally(() => progress.clear());

  const repaired = formatCountOf(done.repairedRollups, "rollup");
  console.log(
    `Rebuilt ${formatCountOf(done.traces, "trace")} of "${project}", and repaired ${repaired}.`,
  );
  if (done.unreadableChunks > 0) {
    throw new Error(
      `The spans of ${formatCountOf(done.unreadableChunks, "stored chunk")} cannot be read. Only a backup can bring them back.`,
    );
  }
}

function describeProgress({ state, traces, totalTraces }: z.infer<typeof status>): string {
  if (state !== "traces") return "Checking the rollups";
  return `${traces.toLocaleString("en")} of ${formatCountOf(Math.max(traces, totalTraces), "trace")}`;
}
