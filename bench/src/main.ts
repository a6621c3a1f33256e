import { benchmarkBackup } from "./backup.ts";
import { benchmarkLoads, benchmarkPeers, benchmarkPostgres } from "./ingest.ts";
import { LIVE, LOADS } from "./loads/catalogue.ts";
import { options } from "./options.ts";
import { benchmarkRetention } from "./retention.ts";
import { benchmarkSdk } from "./sdk/index.ts";
import { benchmarkWrites } from "./sdk/writes.ts";
import { benchmarkStart } from "./start.ts";

const BENCHMARKS: Record<string, { about: string; run(): Promise<void> }> = {
  peers: { about: "ingest in Belay, Jaeger and MLflow", run: benchmarkPeers },
  loads: { about: "each load, in Belay and Jaeger", run: () => benchmarkLoads(LOADS) },
  postgres: { about: "ingest on PostgreSQL and on the embedded database", run: benchmarkPostgres },
  start: { about: "--help, a server until it answers, and the demo", run: benchmarkStart },
  sdk: { about: "CPU for a call, beside cockatiel and opossum", run: benchmarkSdk },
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

const names = options.names.length > 0 ? options.names : ["peers"];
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
