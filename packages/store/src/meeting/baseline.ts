/** An item keeps the sums that it is compared with, since retention may take the originals. */
import {
  NO_SUMS,
  type Progress,
  progressOf,
  type Range,
  type Review,
  type Sums,
  subjectOf,
  type Watch,
  watchSchema,
} from "@belay/insights";
import { z } from "zod";
import { checkVersion } from "../formats/version.ts";
import { labelOf, readSums, type Scope } from "../review/sums.ts";

const FORMAT = 1;

const sum = z.number();
const baseline = z.object({
  watch: watchSchema,
  laterFromMs: z.number(),
  sums: z.object({
    count: sum,
    failed: sum,
    settled: sum,
    fallbacks: sum,
    chances: sum,
    shortfall: sum,
    reports: sum,
    latency: z.array(z.tuple([sum, sum])).transform((bins) => {
      const sorted = bins.sort(([a], [b]) => a - b);
      return { values: sorted.map(([value]) => value), counts: sorted.map(([, count]) => count) };
    }),
  }),
});

async function sumsOf(scope: Scope, watch: Watch, range: Range): Promise<Sums> {
  if (range.from >= range.to) return NO_SUMS;
  const subject = subjectOf(watch);
  const sums = await readSums(scope, subject.kind, [range], labelOf(subject));
  return sums.get(subject.name)?.[0] ?? NO_SUMS;
}

/** What happens from `laterFromMs` on is compared with `range`. */
export async function takeBaseline(scope: Scope, watch: Watch, range: Range, laterFromMs: number) {
  const sums = await sumsOf(scope, watch, range);
  const { values, counts } = sums.latency;
  return JSON.stringify({
    format: FORMAT,
    watch,
    laterFromMs,
    sums: { ...sums, latency: values.map((value, at) => [value, counts[at]]) },
  });
}

export async function readProgress(scope: Scope, text: string, review: Review): Promise<Progress> {
  const stored = JSON.parse(text);
  checkVersion("action item", stored.format, FORMAT);
  const { watch, laterFromMs, sums } = baseline.parse(stored);
  const week = { from: Date.parse(review.from), to: Date.parse(review.to) };
  const later = { from: Math.max(laterFromMs, week.from), to: week.to };
  const shown = later.from < later.to ? later : week;
  return progressOf(watch, sums, await sumsOf(scope, watch, later), shown);
}
