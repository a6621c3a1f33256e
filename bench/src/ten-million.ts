import { diskUse } from "./disk.ts";
import { rounded } from "./figures.ts";
import { options } from "./options.ts";
import { fillHistory, type History } from "./reads/history.ts";
import { timeReads } from "./reads/time-reads.ts";
import { inScratch } from "./scratch.ts";
import { type Server, withServer } from "./server.ts";
import { cpuOnceIdle } from "./usage.ts";

const STEPS = 10;

/** The same 90 days, with a tenth of the spans and with all of them. */
export async function benchmarkTenMillion(): Promise<void> {
  const spans = options.spans ?? 10_000_000;
  const few = await fillAndRead({ spans: spans / STEPS, days: 90 }, () => async () => {});
  const many = await fillAndRead({ spans, days: 90, copies: STEPS }, (server) =>
    stepPrinter(server, spans / STEPS),
  );
  const rows = Object.entries(many).map(([name, { p95, range }]) => {
    const before = few[name]?.p95 ?? Number.NaN;
    return [name, { "p95 of a tenth": before, p95, times: rounded(p95 / before), range }];
  });
  console.table(Object.fromEntries(rows));
}

type Watcher = (server: Server) => (stored: number) => Promise<void>;

/** Only the API's reads are timed: a page adds the same to them at any size. */
function fillAndRead(history: History, watch: Watcher) {
  return inScratch((folder) =>
    withServer(folder, async (server) => {
      await fillHistory(server.url, history, watch(server));
      const cpuUs = (await cpuOnceIdle(server)) / history.spans;
      const diskBytes = (await diskUse(folder)).dataBytes / history.spans;
      console.log(`${history.spans} spans: ${rounded(cpuUs)} µs and ${rounded(diskBytes)} B each`);
      return timeReads(server.url, { samples: 10, only: /^api/ });
    }),
  );
}

function stepPrinter(server: Server, step: number): ReturnType<Watcher> {
  console.log("spans\tspans/s\tCPU, µs\tRSS, MB");
  let last = { ms: performance.now(), cpuUs: 0 };
  return async (stored) => {
    if (stored % step > 0) return;
    const [ms, { cpuUs, rssBytes }] = [performance.now(), await server.usage()];
    const figures = [(1000 * step) / (ms - last.ms), (cpuUs - last.cpuUs) / step, rssBytes / 1e6];
    console.log([stored, ...figures.map(rounded)].join("\t"));
    last = { ms, cpuUs };
  };
}
