import assert from "node:assert/strict";
import { stat } from "node:fs/promises";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { send } from "./client.ts";
import { BATCH_SIZE, buildLoad, type LoadShape } from "./load.ts";
import { inScratch } from "./scratch.ts";
import { runCommand, type Server, withServer } from "./server.ts";
import { cpuOnceIdle } from "./usage.ts";

/** Batches that are kept back, and sent one by one while the backup runs. */
const LATE_BATCHES = 300;
const PAUSE_MS = 100;

const toMb = (bytes: number) => Math.round(bytes / 1e6);
const toSeconds = (us: number) => Number((us / 1e6).toFixed(1));

/** Backs up a server that is receiving spans, restores the file, and checks what it holds. */
export async function benchmarkBackup(shape: LoadShape): Promise<void> {
  const { bodies } = buildLoad({ ...shape, spans: shape.spans + LATE_BATCHES * BATCH_SIZE });
  const late = bodies.splice(-LATE_BATCHES);
  await inScratch(async (folder) => {
    const [source, file, target] = [join(folder, "a"), join(folder, "backup"), join(folder, "b")];
    const backup = await withServer(source, async (server) => {
      for (const body of bodies) await send(`${server.url}/v1/traces`, body);
      await cpuOnceIdle(server);
      return backUpUnderLoad(server, ["backup", file, "--data", source], late);
    });
    const restore = await runCommand(["restore", file, "--data", target]);
    const summary = await withServer(target, ({ url }) => send(`${url}/api/v1/summary`));
    assert.ok(JSON.parse(summary).spans >= shape.spans);
    console.table({
      spans: shape.spans,
      "file, MB": toMb((await stat(file)).size),
      ...backup,
      "restore, s": toSeconds(restore.wallUs),
      "restore CPU, s": toSeconds(restore.cpuUs),
      "restore peak memory, MB": toMb(restore.peakBytes),
    });
  });
}

async function backUpUnderLoad(server: Server, args: string[], late: Uint8Array[]) {
  const before = await server.usage();
  let [isOver, longestMs, peakBytes] = [false, 0, before.rssBytes];
  async function keepSending() {
    for (const body of late) {
      if (isOver) return;
      const start = performance.now();
      await send(`${server.url}/v1/traces`, body);
      longestMs = Math.max(longestMs, performance.now() - start);
      peakBytes = Math.max(peakBytes, (await server.usage()).rssBytes);
      await sleep(PAUSE_MS);
    }
  }
  const sending = keepSending();
  const command = await runCommand(args);
  isOver = true;
  await sending;
  return {
    "backup, s": toSeconds(command.wallUs),
    "backup CPU of the command, s": toSeconds(command.cpuUs),
    "backup peak memory of the command, MB": toMb(command.peakBytes),
    "server CPU, with the ingest, s": toSeconds((await server.usage()).cpuUs - before.cpuUs),
    "server memory before, MB": toMb(before.rssBytes),
    "server memory at most, MB": toMb(peakBytes),
    "longest request of 500 spans, ms": Math.round(longestMs),
  };
}
