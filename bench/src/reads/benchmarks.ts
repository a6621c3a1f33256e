import { timeBrowser } from "../browser.ts";
import { send, sendAll } from "../client.ts";
import { restamper } from "../loads/restamp.ts";
import { CLIENTS } from "../measure-ingest.ts";
import { inScratch } from "../scratch.ts";
import { withServer } from "../server.ts";
import { cpuOnceIdle } from "../usage.ts";
import { readsOf } from "./catalogue.ts";
import { batchesOf, fillHistory, type History } from "./history.ts";
import { percentilesOf, timeRead, timeReads } from "./time-reads.ts";

const WEEK_MS = 7 * 86_400_000;
const PATTERN = { spans: 10_000, days: 0 };
/** Each read has few samples during one load, so they are pooled. */
const KIND = /^\w+(: (search|review))?/;

type Timing = (url: string, history: History) => Promise<object>;

/** The last adds spans, so it must stay last. */
export const TIMINGS = {
  reads: (url) => timeReads(url),
  browser: timeBrowser,
  duringIngest: (url, { spans }) => timeReadsDuringIngest(url, spans),
} satisfies Record<string, Timing>;

/** Fills one database, and gives each timing a newly started server on it. */
export function benchmarkReads(history: History, ...timings: Timing[]): Promise<void> {
  return inScratch(async (dataDir) => {
    await withServer(dataDir, async (server) => {
      await fillHistory(server.url, history);
      await cpuOnceIdle(server);
    });
    for (const time of timings) {
      console.table(await withServer(dataDir, ({ url }) => time(url, history)));
    }
  });
}

/** One reader goes round the reads of the last week, while `spans` arrive as fast as they can. */
async function timeReadsDuringIngest(url: string, spans: number) {
  const { reads } = await readsOf(url);
  const time = (read: (typeof reads)[number], sample: number) =>
    timeRead(url, read, sample, { toMs: Date.now(), ms: WEEK_MS });
  for (const read of reads) await time(read, 0);

  const bodies = liveBodies(spans);
  const start = performance.now();
  let seconds = 0;
  const sending = sendAll(bodies, CLIENTS, (body) => send(`${url}/v1/traces`, body)).finally(() => {
    seconds = (performance.now() - start) / 1000;
  });

  const times = new Map<string, number[]>();
  for (let sample = 1; seconds === 0; sample++) {
    for (const read of reads) {
      const ms = await time(read, sample);
      if (seconds > 0) break;
      const kind = KIND.exec(read.name)?.[0] ?? read.name;
      times.set(kind, [...(times.get(kind) ?? []), ms]);
    }
  }
  await sending;
  console.log(`${Math.round(spans / seconds)} spans a second arrived meanwhile.`);
  return Object.fromEntries(
    [...times].map(([kind, all]) => [kind, { reads: all.length, ...percentilesOf(all) }]),
  );
}

/** Copies of one pattern, each with new ids and the time at which it is sent. */
function liveBodies(spans: number) {
  const madeAtMs = Date.now();
  const restampers = Array.from(batchesOf(PATTERN), ({ body }) => restamper(body));
  return (function* () {
    for (let copy = 1; copy <= spans / PATTERN.spans; copy++) {
      for (const restamp of restampers) yield restamp(copy, Date.now() - madeAtMs);
    }
  })();
}
