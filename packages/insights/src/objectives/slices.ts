/** Windows overlap, so time is cut at all their edges, read once, and summed again for each. */
import { MINUTE_MS, type Range } from "../review/periods.ts";

export const minuteStart = (ms: number) => Math.floor(ms / MINUTE_MS) * MINUTE_MS;

/** The whole minutes of `ms` before now, and the minute in progress. */
export function lastOf(ms: number, nowMs: number): Range {
  return { from: minuteStart(nowMs) - ms, to: minuteStart(nowMs) + MINUTE_MS };
}

export function cut(windows: readonly Range[]): Range[] {
  const edges = [...new Set(windows.flatMap(({ from, to }) => [from, to]))].sort((a, b) => a - b);
  return edges
    .flatMap((from, index) => {
      const to = edges[index + 1];
      return to === undefined ? [] : { from, to };
    })
    .filter((slice) => windows.some((window) => isWithin(slice, window)));
}

export function sumOver<Slice extends Range>(
  slices: readonly Slice[],
  window: Range,
  amountOf: (slice: Slice) => number,
): number {
  return slices.reduce((sum, slice) => sum + (isWithin(slice, window) ? amountOf(slice) : 0), 0);
}

const isWithin = (slice: Range, { from, to }: Range) => from <= slice.from && slice.to <= to;
