import type { Clock } from "@belay/sdk";
import { DEFAULT_PROJECT, DEFAULT_URL } from "@belay/sdk/conventions";
import { startTracing } from "@belay/sdk/node";

/** Where an example gets its time and its luck. */
export type World = Pick<Clock, "now" | "random">;

/** With no luck either way, a stand-in fails only when it is told to. */
export const STEADY_WORLD: World = { now: Date.now, random: () => 0.5 };

export interface Asker {
  sessionId: string;
  userId: string;
}

/** Runs an example once on the real clock, and says where its traces went. */
export async function runExample(
  serviceName: string,
  play: (world: World, asker: Asker) => Promise<void>,
): Promise<void> {
  const tracing = startTracing({ serviceName });
  await play(STEADY_WORLD, { sessionId: crypto.randomUUID(), userId: "user-1" });

  const { exported } = await tracing.shutdown();
  const { BELAY_URL = DEFAULT_URL, BELAY_PROJECT = DEFAULT_PROJECT } = process.env;
  if (exported > 0) console.log(`\nSee ${BELAY_URL}/traces?project=${BELAY_PROJECT}`);
  else console.log("\nTo see the trace, start Belay with `npm start` and run this again.");
}
