import assert from "node:assert/strict";
import { once } from "node:events";
import { get, type IncomingMessage } from "node:http";
import { buffer } from "node:stream/consumers";
import { percentile } from "../figures.ts";
import { type Read, readsOf, TIME_ZONE } from "./catalogue.ts";

const [MINUTE_MS, HOUR_MS, DAY_MS] = [60_000, 3_600_000, 86_400_000];
const RANGES = {
  "1 hour": HOUR_MS,
  "1 day": DAY_MS,
  "7 days": 7 * DAY_MS,
  "30 days": 30 * DAY_MS,
  "90 days": 90 * DAY_MS,
};
const WARM_UPS = 2;
/** A slow read stops once it has taken this long and has this many samples. */
const ENOUGH = { ms: 2000, samples: 3 };
const AS_A_BROWSER = { "accept-encoding": "gzip", cookie: `belay-time-zone=${TIME_ZONE}` };

export interface ReadOptions {
  /** Of each read in each range. */
  samples?: number;
  /** Chooses reads by name. */
  only?: RegExp;
}

/** For each read, the milliseconds to its last byte in the range in which it is slowest. */
export async function timeReads(url: string, { samples = 20, only = /./ }: ReadOptions = {}) {
  const { reads, lastMs } = await readsOf(url);
  const rows: Record<string, ReturnType<typeof percentilesOf> & { range: string }> = {};
  for (const read of reads.filter(({ name }) => only.test(name))) {
    for (const [range, ms] of Object.entries(read.isRanged ? RANGES : { "": 0 })) {
      const times: number[] = [];
      const deadlineMs = performance.now() + ENOUGH.ms;
      for (let sample = 0; sample < WARM_UPS + samples; sample++) {
        if (sample >= WARM_UPS + ENOUGH.samples && performance.now() > deadlineMs) break;
        times.push(await timeRead(url, read, sample, { toMs: lastMs + MINUTE_MS, ms }));
      }
      const row = { ...percentilesOf(times.slice(WARM_UPS)), range };
      if (row.p95 > (rows[read.name]?.p95 ?? 0)) rows[read.name] = row;
    }
  }
  return rows;
}

/** Each sample's range is a minute shorter than the last, so that no two are the same request. */
export async function timeRead(
  url: string,
  { path, isRanged }: Read,
  sample: number,
  { toMs, ms }: { toMs: number; ms: number },
): Promise<number> {
  const target = new URL(path(sample), url);
  if (isRanged) {
    target.searchParams.set("from", new Date(toMs - ms + (sample % 30) * MINUTE_MS).toISOString());
    target.searchParams.set("to", new Date(toMs).toISOString());
  }
  const start = performance.now();
  const request = get(target, { headers: AS_A_BROWSER });
  const [response]: IncomingMessage[] = await once(request, "response");
  if (response) await buffer(response);
  assert.equal(response?.statusCode, 200, target.href);
  return performance.now() - start;
}

export function percentilesOf(times: number[]) {
  return { p50: Math.round(percentile(times, 0.5)), p95: Math.round(percentile(times, 0.95)) };
}
