import { cpus } from "node:os";
import { join } from "node:path";
import type { Contender } from "./contenders/contender.ts";
import { median, rounded } from "./figures.ts";
import type { Scenario } from "./loads/catalogue.ts";
import { type Figures, prepareRuns } from "./measure-ingest.ts";
import { inScratch } from "./scratch.ts";

export type Row = Record<string, number>;

export const LEGEND = `CPU and disk are for each span. CPU: until the spans are queryable; to idle: until the server rests.
RSS: when they are queryable; no files: less its mapped files.
Disk: allocated blocks after a clean stop, less the empty store; log: the write-ahead log, left out of it.`;

export function introduce(contenders: Contender[]): void {
  console.log(`On ${cpus().length} cores of ${cpus()[0]?.model}`);
  for (const { name, about } of contenders) console.log(`${name}: ${about}`);
}

/** The medians of each contender, in their order. They take turns, so that a slow minute hits all. */
export function compare(contenders: Contender[], scenario: Scenario, runs: number): Promise<Row[]> {
  return inScratch(async (folder) => {
    const whole = await scenario.build();
    const entries = [];
    for (const contender of contenders) {
      const { name, maxSpans = Infinity } = contender;
      const load = whole.expected.spans > maxSpans ? await scenario.build(maxSpans) : whole;
      const own = join(folder, String(entries.length));
      const measure = await prepareRuns(contender, load, scenario, own);
      entries.push({ name, spans: load.expected.spans, measure, results: [] as Figures[] });
    }
    for (let run = 1; run <= runs; run++) {
      for (const { name, spans, measure, results } of entries) {
        const figures = await measure();
        console.log(
          `  ${name}, run ${run}: ${spans} spans, ${rounded(figures["spans/s"])} a second`,
        );
        results.push(figures);
      }
    }
    return entries.map(({ results }) => medians(results));
  });
}

function medians(results: Row[]): Row {
  return mapRow(results[0] ?? {}, (_, column) => median(results.map((row) => row[column] ?? 0)));
}

export function mapRow(row: Row, change: (figure: number, column: string) => number): Row {
  return Object.fromEntries(
    Object.entries(row).map(([column, figure]) => [column, change(figure, column)]),
  );
}

/** How many times better than the other Belay is: above 1 it wins, whichever way the column runs. */
export function lead(belay: Row, other: Row): Row {
  const { "log, MB": _, ...compared } = other;
  return mapRow(compared, (figure, column) => {
    const ratio = figure / (belay[column] ?? Number.NaN);
    return Number((column === "spans/s" ? 1 / ratio : ratio).toFixed(2));
  });
}
