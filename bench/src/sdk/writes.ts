import { execFile } from "node:child_process";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { type Server, startServer } from "../server.ts";
import type { WriteCost } from "./measure-write.ts";

const MEASURE = join(import.meta.dirname, "measure-write.js");
const WRITES = 1000;
const AT_ONCE = [1, 50];

/** From a cold start. With a server, the figures include the write's spans and their ingest. */
export async function benchmarkWrites(): Promise<void> {
  const root = await mkdtemp(join(tmpdir(), "belay-bench-"));
  const table: Record<string, object> = {};
  let server: Server | undefined;
  try {
    for (const atOnce of AT_ONCE) table[`file, ${atOnce} at once`] = await measure(root, atOnce);
    server = await startServer(join(root, "data"));
    for (const atOnce of AT_ONCE)
      table[`server, ${atOnce} at once`] = await measure(root, atOnce, server);
  } finally {
    await server?.stop();
    await rm(root, { recursive: true });
  }
  console.table(table);
}

async function measure(root: string, atOnce: number, server?: Server) {
  const env = {
    ...process.env,
    BELAY_STATE_DIR: await mkdtemp(join(root, "state-")),
    BELAY_URL: server?.url,
    // So that a write which fell back to the file fails, and does not pass for the server's.
    BELAY_STRICT_WRITES: String(server !== undefined),
  };
  const serverCpuMs = async () => ((await server?.usage())?.cpuUs ?? 0) / 1000;
  const cpuBeforeMs = await serverCpuMs();
  const args = [MEASURE, String(WRITES), String(atOnce)];
  const { stdout } = await promisify(execFile)(process.execPath, args, { env });
  const cost: WriteCost = JSON.parse(stdout);
  const round = (figure: number) => Number(figure.toFixed(2));
  return {
    "p50, ms": round(cost.p50Ms),
    "p99, ms": round(cost.p99Ms),
    "writes a second": Math.round(cost.perSecond),
    "agent's CPU, ms": round(cost.cpuMs),
    "server's CPU, ms": round(((await serverCpuMs()) - cpuBeforeMs) / WRITES),
  };
}
