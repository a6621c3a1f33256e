import assert from "node:assert/strict";
import { send, sendAll } from "./client.ts";
import { mapRow } from "./compare.ts";
import { diskUse } from "./disk.ts";
import { rounded, timeMs } from "./figures.ts";
import { buildLoad } from "./load.ts";
import { DAY_MS } from "./loads/catalogue.ts";
import { restamper } from "./loads/restamp.ts";
import { CLIENTS } from "./measure-ingest.ts";
import { options } from "./options.ts";
import { timeReads } from "./reads/time-reads.ts";
import { inScratch } from "./scratch.ts";
import { type Server, withServer } from "./server.ts";
import { checkSummary } from "./summary.ts";
import { cpuOnceIdle } from "./usage.ts";

const STEPS = 10;
/** Copies of the pattern in one step. End to end they cover the 90 days, oldest first. */
const COPIES = 10;
const PATTERN_MS = (90 * DAY_MS) / COPIES;
/** Odd, so that its multiples of 32 bits all differ. */
const KEY_STRIDE = 0x9e3779b1;

type Pattern = ReturnType<typeof buildPattern>;

/** Only the API's reads are timed: pages load Next.js, which would show as growth in memory. */
export async function benchmarkTenMillion(): Promise<void> {
  const pattern = buildPattern((options.spans ?? 10_000_000) / STEPS / COPIES);
  await inScratch((folder) =>
    withServer(folder, async (server) => {
      console.log("spans\tspans/s\tCPU, µs\tto idle\tRSS, MB\tdisk, B\tsender's CPU, µs");
      const empty = await diskUse(folder);
      for (let step = 1; step <= STEPS; step++) {
        const { spans, rates, senderUs } = await sendStep(server, pattern, step);
        const diskBytes = ((await diskUse(folder)).dataBytes - empty.dataBytes) / spans;
        console.log([spans, ...[...rates, diskBytes, senderUs].map(rounded)].join("\t"));
        if (step > 1 && step < STEPS) continue;
        console.log("Reads at that size, in ms");
        console.table(await timeReads(server.url, { samples: 10, only: /^api/ }));
      }
    }),
  );
}

function buildPattern(spans: number) {
  const { bodies, expected } = buildLoad({ spans, overMs: PATTERN_MS });
  return { restampers: bodies.map(restamper), expected };
}

/** Each step's traces fall between those of the steps before. */
function* bodiesOf({ restampers, expected }: Pattern, step: number) {
  const offsetMs = (((step - 1) / STEPS) * PATTERN_MS) / expected.traces;
  for (let copy = 1; copy <= COPIES; copy++) {
    const key = Math.imul(step * COPIES + copy, KEY_STRIDE);
    for (const restamp of restampers) yield restamp(key, offsetMs - (COPIES - copy) * PATTERN_MS);
  }
}

async function sendStep(server: Server, pattern: Pattern, step: number) {
  const added = COPIES * pattern.expected.spans;
  const [before, senderBefore] = [await server.usage(), process.cpuUsage()];
  const wallMs = await timeMs(async () => {
    await sendAll(bodiesOf(pattern, step), CLIENTS, async (body) => {
      assert.equal(await send(`${server.url}/v1/traces`, body), "");
    });
    await checkSummary(
      server.url,
      mapRow(pattern.expected, (figure) => figure * COPIES * step),
    );
  });
  const { user, system } = process.cpuUsage(senderBefore);
  const { cpuUs, rssBytes } = await server.usage();
  const idleUs = await cpuOnceIdle(server);
  const cpu = [cpuUs, idleUs].map((us) => (us - before.cpuUs) / added);
  return {
    spans: step * added,
    rates: [(1000 * added) / wallMs, ...cpu, rssBytes / 1e6],
    senderUs: (user + system) / added,
  };
}
