import { execFile } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { promisify } from "node:util";
import { JOURNAL_VERSION } from "@belay/sdk/protocol";
import { median, rounded } from "../figures.ts";
import { options } from "../options.ts";
import { inScratch } from "../scratch.ts";
import { CONTENT, TRACED, UNTRACED } from "./contenders.ts";

const MEASURE = join(import.meta.dirname, "measure.js");
const RUNS = options.runs ?? 3;

type Measure = (name: string, workload: string) => Promise<number>;

/** CPU µs a call, the median of runs that take turns. Traced figures include export over HTTP. */
export async function benchmarkSdk(): Promise<void> {
  const sink = await startSink();
  const url = `http://127.0.0.1:${(sink.address() as AddressInfo).port}`;
  const measure: Measure = (name, workload) =>
    inScratch(async (stateDir) => {
      const [args, env] = [[MEASURE, name, workload, url], { BELAY_STATE_DIR: stateDir }];
      return Number((await promisify(execFile)(process.execPath, args, { env })).stdout);
    });
  try {
    await printTable(Object.keys(UNTRACED), ["answers", "fails"], measure);
    await printTable(Object.keys(TRACED), ["answers", "fails"], measure);
    await printTable(Object.keys(CONTENT), ["answers", "answers 1 KB", "answers 10 KB"], measure);
  } finally {
    sink.close();
  }
}

/** Takes spans and policies, and has no work for anyone who asks its journal. */
async function startSink() {
  const nothing = JSON.stringify({ version: JOURNAL_VERSION, entries: [] });
  const sink = createServer((request, response) =>
    request.resume().on("end", () => response.end(request.url === "/v1/traces" ? "" : nothing)),
  );
  await once(sink.listen(0, "127.0.0.1"), "listening");
  return sink;
}

async function printTable(names: string[], workloads: string[], measure: Measure): Promise<void> {
  const table = Object.fromEntries(names.map((name) => [name, {}]));
  for (const workload of workloads) {
    const medians = await compare(names, workload, measure);
    const [first = Number.NaN] = medians.values();
    for (const [name, micros] of medians) {
      table[name] = {
        ...table[name],
        [`${workload}, µs`]: rounded(micros),
        [`${workload}, × first row`]: rounded(micros / first),
      };
    }
  }
  console.table(table);
}

async function compare(names: string[], workload: string, measure: Measure) {
  const runs = new Map(names.map((name): [string, number[]] => [name, []]));
  for (let run = 0; run < RUNS; run++) {
    for (const [name, figures] of runs) figures.push(await measure(name, workload));
  }
  return new Map([...runs].map(([name, figures]) => [name, median(figures)]));
}
