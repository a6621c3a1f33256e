import { execFile } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { TRACED, UNTRACED } from "./contenders.ts";
import { WORKLOADS } from "./workload.ts";

const MEASURE = fileURLToPath(new URL("./measure.js", import.meta.url));
const REPEATS = 3;

/** CPU µs a call, the median of runs that take turns. Traced figures include export over HTTP. */
export async function benchmarkSdk(): Promise<void> {
  const sink = createServer((request, response) =>
    request.resume().on("end", () => response.end()),
  );
  await once(sink.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(sink.address() as AddressInfo).port}`;

  for (const group of [UNTRACED, TRACED]) {
    const table = Object.fromEntries(Object.keys(group).map((name) => [name, {}]));
    for (const workload of Object.keys(WORKLOADS)) {
      const medians = await compare(Object.keys(group), workload, url);
      const [belay = Number.NaN] = medians.values();
      for (const [name, micros] of medians) {
        table[name] = {
          ...table[name],
          [`primary ${workload}, µs`]: Number(micros.toFixed(2)),
          [`${workload}, × Belay`]: Number((micros / belay).toFixed(2)),
        };
      }
    }
    console.table(table);
  }
  sink.close();
}

async function compare(
  names: string[],
  workload: string,
  url: string,
): Promise<Map<string, number>> {
  const runs = new Map(names.map((name): [string, number[]] => [name, []]));
  for (let repeat = 0; repeat < REPEATS; repeat++) {
    for (const [name, figures] of runs) {
      const { stdout } = await promisify(execFile)(process.execPath, [
        MEASURE,
        name,
        workload,
        url,
      ]);
      figures.push(Number(stdout));
    }
  }
  const median = (figures: number[]) => figures.sort((a, b) => a - b)[REPEATS >> 1] ?? Number.NaN;
  return new Map([...runs].map(([name, figures]) => [name, median(figures)]));
}
