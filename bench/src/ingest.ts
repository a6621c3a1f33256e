import assert from "node:assert/strict";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { send } from "./client.ts";
import { buildLoad, type Load, type LoadShape } from "./load.ts";
import { timeReads } from "./reads.ts";
import { type Server, startServer, storedBytes } from "./server.ts";

const CONNECTIONS = 2;

/** Sends a load to a new server, checks the stored figures, and then times the reads. */
export async function benchmarkIngest(shape: LoadShape): Promise<void> {
  const load = buildLoad(shape);
  const perSpan = (total: number) => Number((total / shape.spans).toFixed(1));
  const dataDir = await mkdtemp(join(tmpdir(), "belay-bench-"));
  try {
    // Once only to create the database, whose empty size is not the spans' doing.
    await withServer(dataDir, async () => {});
    const emptyBytes = await storedBytes(dataDir);
    const { seconds, cpuUs, rssBytes, reads } = await withServer(dataDir, async (server) => ({
      ...(await ingest(server, load)),
      reads: await timeReads(server.url, load.lastTraceId),
    }));
    console.table({
      spans: shape.spans,
      "attributes, B a span": perSpan(load.attributeBytes),
      "queryable spans/s": Math.round(shape.spans / seconds),
      "CPU, µs a span": perSpan(cpuUs),
      "disk, B a span": perSpan((await storedBytes(dataDir)) - emptyBytes),
      "memory after the load, MB": Math.round(rssBytes / 1e6),
    });
    console.log("Reads over HTTP, in ms");
    console.table(reads);
  } finally {
    await rm(dataDir, { recursive: true });
  }
}

async function withServer<Result>(dataDir: string, use: (server: Server) => Promise<Result>) {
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
  return { seconds, cpuUs: cpuUs - before.cpuUs, rssBytes };
}
