import assert from "node:assert/strict";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { send } from "./client.ts";
import { buildLoad, type Load, type LoadShape } from "./load.ts";
import { timeReads } from "./reads.ts";
import { type Server, startServer, storedBytes } from "./server.ts";

const CONNECTIONS = 2;
/** Longer than the server waits before it tidies up after a write. */
const QUIET_MS = 3000;
const IDLE_CPU_SHARE = 0.05;

/** Sends a load to a new server, checks the stored figures, and then times the reads. */
export async function benchmarkIngest(shape: LoadShape): Promise<void> {
  const load = buildLoad(shape);
  const perSpan = (total: number) => Number((total / shape.spans).toFixed(1));
  const dataDir = await mkdtemp(join(tmpdir(), "belay-bench-"));
  try {
    // Once only to create the database, whose empty size is not the spans' doing.
    await withServer(dataDir, async () => {});
    const emptyBytes = await storedBytes(dataDir);
    const { seconds, cpuUs, settledCpuUs, rssBytes, reads } = await withServer(
      dataDir,
      async (server) => ({
        ...(await ingest(server, load)),
        reads: await timeReads(server.url, load.lastTraceId),
      }),
    );
    console.table({
      spans: shape.spans,
      "attributes, B a span": perSpan(load.attributeBytes),
      "queryable spans/s": Math.round(shape.spans / seconds),
      "CPU until queryable, µs a span": perSpan(cpuUs),
      "CPU until idle, µs a span": perSpan(settledCpuUs),
      "disk, B a span": perSpan((await storedBytes(dataDir)) - emptyBytes),
      "memory after the load, MB": Math.round(rssBytes / 1e6),
    });
    console.log("Reads over HTTP, in ms");
    console.table(reads);
  } finally {
    await rm(dataDir, { recursive: true });
  }
}

export async function withServer<Result>(
  dataDir: string,
  use: (server: Server) => Promise<Result>,
) {
  const server = await startServer(dataDir);
  return use(server).finally(server.stop);
}

/** The clock runs until a query has returned the right figures. */
async function ingest(server: Server, load: Load) {
  const before = await server.usage();
  const start = performance.now();
  const bodies = load.bodies.values();
  const connection = async () => {
    for (const body of bodies) assert.equal(await send(`${server.url}/v1/traces`, body), "");
  };
  await Promise.all(Array.from({ length: CONNECTIONS }, connection));
  const summary: unknown = JSON.parse(await send(`${server.url}/api/v1/summary`));
  const seconds = (performance.now() - start) / 1000;
  assert.deepEqual(summary, { from: null, to: null, ...load.expected });
  const { cpuUs, rssBytes } = await server.usage();
  const settledCpuUs = (await cpuOnceIdle(server)) - before.cpuUs;
  return { seconds, cpuUs: cpuUs - before.cpuUs, settledCpuUs, rssBytes };
}

/** Waits out compaction and indexing, which are part of what the spans cost. */
export async function cpuOnceIdle(server: Server): Promise<number> {
  for (let { cpuUs } = await server.usage(); ; ) {
    const earlierUs = cpuUs;
    await sleep(QUIET_MS);
    ({ cpuUs } = await server.usage());
    if (cpuUs - earlierUs < IDLE_CPU_SHARE * QUIET_MS * 1000) return cpuUs;
  }
}
