import { benchmarkBackup } from "./backup.ts";
import { benchmarkIngest } from "./ingest.ts";
import { benchmarkRetention } from "./retention.ts";
import { benchmarkSdk } from "./sdk/index.ts";
import { benchmarkWrites } from "./sdk/writes.ts";

const MINUTE_MS = 60_000;
const live = { spans: 100_000, overMs: 5 * MINUTE_MS, runsPerTrace: 1 };
const million = { ...live, spans: 10 * live.spans, overMs: 10 * live.overMs };

const BENCHMARKS: Record<string, { about: string; run(): Promise<void> }> = {
  ingest: {
    about: "traces of 20 spans, in batches of 500 over two connections",
    run: () => benchmarkIngest(live),
  },
  sdk: { about: "CPU for a call, beside cockatiel and opossum", run: benchmarkSdk },
  writes: {
    about: "the cost of one write, in the file journal and in the server's",
    run: benchmarkWrites,
  },
  history: {
    about: "the same spans spread over 30 days, which fills every tier of the rollups",
    run: () => benchmarkIngest({ ...live, overMs: 30 * 1440 * MINUTE_MS }),
  },
  "large-traces": {
    about: "traces of 10,000 spans, each of which arrives in 20 batches",
    run: () => benchmarkIngest({ ...live, runsPerTrace: 500 }),
  },
  retention: {
    about: "disk and memory on each of 30 days of steady load, with retention on",
    run: benchmarkRetention,
  },
  million: {
    about: "ten times the load of ingest",
    run: () => benchmarkIngest(million),
  },
  backup: {
    about: "a backup of the load of ingest, while more spans arrive, and its restore",
    run: () => benchmarkBackup(live),
  },
  "backup-million": {
    about: "the same, at ten times the size",
    run: () => benchmarkBackup(million),
  },
};

const names = process.argv.length > 2 ? process.argv.slice(2) : ["ingest", "sdk", "writes"];
const unknown = names.find((name) => !Object.hasOwn(BENCHMARKS, name));
if (unknown === undefined) {
  for (const [name, { about, run }] of Object.entries(BENCHMARKS)) {
    if (!names.includes(name)) continue;
    console.log(`${name}: ${about}`);
    await run();
  }
} else {
  console.error(`There is no benchmark named "${unknown}". Choose from:`);
  for (const [name, { about }] of Object.entries(BENCHMARKS)) console.error(`  ${name}: ${about}`);
  process.exitCode = 1;
}
