import { benchmarkBackup } from "./backup.ts";
import { benchmarkLoads, benchmarkPeers, benchmarkPostgres } from "./ingest.ts";
import { LIVE, LOADS } from "./loads/catalogue.ts";
import { benchmarkMlflowReads } from "./mlflow-reads.ts";
import { options } from "./options.ts";
import { benchmarkReads, TIMINGS } from "./reads/benchmarks.ts";
import { benchmarkRetention } from "./retention.ts";
import { benchmarkAdapters } from "./sdk/adapters.ts";
import { benchmarkSdk } from "./sdk/index.ts";
import { benchmarkWrites } from "./sdk/writes.ts";
import { benchmarkStart } from "./start.ts";
import { benchmarkTenMillion } from "./ten-million.ts";

const history = { spans: options.spans ?? 1_000_000, days: 90 };

const BENCHMARKS: Record<string, { about: string; run(): Promise<void> }> = {
  peers: { about: "ingest in Belay, Jaeger and MLflow", run: benchmarkPeers },
  loads: { about: "each load, in Belay and Jaeger", run: () => benchmarkLoads(LOADS) },
  postgres: { about: "ingest on PostgreSQL and on the embedded database", run: benchmarkPostgres },
  "ten-million": {
    about: "rate and memory for each million spans, and reads at one and at ten",
    run: benchmarkTenMillion,
  },
  "mlflow-reads": {
    about: "the trace list and daily percentiles, in Belay and MLflow",
    run: benchmarkMlflowReads,
  },
  reads: {
    about: "each API read and page, in its slowest range, on spans that cover 90 days",
    run: () => benchmarkReads(history, TIMINGS.reads),
  },
  "reads-dense": {
    about: "the same, on spans that cover one hour",
    run: () => benchmarkReads({ ...history, days: 1 / 24 }, TIMINGS.reads),
  },
  "reads-during-ingest": {
    about: "those reads, while as many spans again arrive",
    run: () => benchmarkReads(history, TIMINGS.duringIngest),
  },
  browser: {
    about: "the overview from a cold load, and filters, in Chromium",
    run: () => benchmarkReads(history, TIMINGS.browser),
  },
  "reads-all": {
    about: "reads, browser and reads-during-ingest, after one fill",
    run: () => benchmarkReads(history, ...Object.values(TIMINGS)),
  },
  start: { about: "--help, a server until it answers, and the demo", run: benchmarkStart },
  sdk: { about: "CPU for a call, beside cockatiel and opossum", run: benchmarkSdk },
  adapters: {
    about: "CPU for a call through each adapter, beside the library's bare tool",
    run: benchmarkAdapters,
  },
  writes: {
    about: "the cost of one write, in the file journal and in the server's",
    run: benchmarkWrites,
  },
  retention: {
    about: "disk and memory on each of 30 days of steady load, with retention on",
    run: benchmarkRetention,
  },
  backup: {
    about: "a backup of the load of ingest, while more spans arrive, and its restore",
    run: () => benchmarkBackup(LIVE),
  },
  "backup-million": {
    about: "the same, at ten times the size",
    run: () => benchmarkBackup({ spans: 10 * LIVE.spans, overMs: 10 * LIVE.overMs }),
  },
};

const names = options.names.length > 0 ? options.names : ["peers", "sdk"];
const all = { ...BENCHMARKS, ...LOADS };
const unknown = names.find((name) => !Object.hasOwn(all, name));
if (unknown === undefined) {
  const loads = Object.entries(LOADS).filter(([name]) => names.includes(name));
  if (loads.length > 0) await benchmarkLoads(Object.fromEntries(loads));
  for (const [name, { about, run }] of Object.entries(BENCHMARKS)) {
    if (!names.includes(name)) continue;
    console.log(`${name}: ${about}`);
    await run();
  }
} else {
  console.error(`There is no benchmark or load named "${unknown}". Choose from:`);
  for (const [name, { about }] of Object.entries(all)) console.error(`  ${name}: ${about}`);
  console.error("--runs and --spans change the size, and --alone leaves the peers out.");
  process.exitCode = 1;
}
