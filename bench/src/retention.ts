import assert from "node:assert/strict";
import { send } from "./client.ts";
import { diskUse } from "./disk.ts";
import { buildLoad } from "./load.ts";
import { Random } from "./random.ts";
import { inScratch } from "./scratch.ts";
import { type Server, withServer } from "./server.ts";
import { cpuOnceIdle } from "./usage.ts";

const DAY_MS = 86_400_000;
const DAYS = 30;
const SPANS_PER_DAY = 10_000;
const [TRACE_DAYS, ROLLUP_DAYS] = [3, 6];

const today = () => Math.floor(Date.now() / DAY_MS);
const inMb = (bytes: number) => Math.round(bytes / 1e6);

/**
 * The days are the last thirty, and the periods shrink by one for each that passes. To retention
 * that is a moving clock, and the server is the real one. Each day has a release, so new series.
 */
export function benchmarkRetention(): Promise<void> {
  return inScratch((dataDir) => withServer(dataDir, (server) => liveThrough(server, dataDir)));
}

async function liveThrough(server: Server, dataDir: string) {
  const random = new Random();
  const firstDay = today() - DAYS;
  console.log("day\ttraces\ttables, MB\tlog, MB\tmemory, MB");
  for (let day = 1; day <= DAYS; day++) {
    const ago = today() - (firstDay + day);
    await keep(server, ago + TRACE_DAYS, ago + ROLLUP_DAYS);
    const shape = { spans: SPANS_PER_DAY, overMs: DAY_MS - 60_000 };
    const endMs = (firstDay + day) * DAY_MS - 60_000;
    for (const body of buildLoad({ ...shape, endMs, release: `1.${day}` }, random).bodies) {
      assert.equal(await send(`${server.url}/v1/traces`, body), "");
    }
    await cpuOnceIdle(server);
    const { count } = JSON.parse(await send(`${server.url}/api/v1/traces/count`));
    const { dataBytes, logBytes } = await diskUse(dataDir);
    const { rssBytes } = await server.usage();
    console.log([day, count, ...[dataBytes, logBytes, rssBytes].map(inMb)].join("\t"));
  }
}

async function keep({ url }: Server, traceRetentionDays: number, rollupRetentionDays: number) {
  const response = await fetch(`${url}/api/v1/settings`, {
    method: "PATCH",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ traceRetentionDays, rollupRetentionDays }),
  });
  assert.equal(response.status, 200, await response.text());
}
