import { isRecord } from "../json.ts";

/** Clients hand over `Headers`, or an object with lower-case names. */
function readHeader(headers: unknown, name: string): string | undefined {
  if (!isRecord(headers)) return undefined;
  const value: unknown = typeof headers.get === "function" ? headers.get(name) : headers[name];
  return typeof value === "string" || typeof value === "number" ? String(value).trim() : undefined;
}

const DECIMAL = /^\d+(?:\.\d+)?$/;

/** `Retry-After` as seconds or a date, or the finer `retry-after-ms` that model APIs send. */
export function readRetryAfterMs(headers: unknown, nowMs: number): number | undefined {
  const exact = readHeader(headers, "retry-after-ms");
  if (exact && DECIMAL.test(exact)) return Number(exact);
  const value = readHeader(headers, "retry-after");
  if (!value) return undefined;
  if (DECIMAL.test(value)) return Number(value) * 1000;
  // `Date.parse` finds a date in almost anything, and an HTTP date starts with its weekday.
  if (!/^[A-Z][a-z]{2}/.test(value)) return undefined;
  const dateMs = Date.parse(value.endsWith("GMT") ? value : `${value} GMT`);
  return Number.isNaN(dateMs) ? undefined : Math.max(0, dateMs - nowMs);
}

/** The share of the whole that a 206 holds, from a `Content-Range` such as `items 0-9/50`. */
export function readRangeShare(headers: unknown): number | undefined {
  const range = /(\d+)-(\d+)\/([1-9]\d*)$/.exec(readHeader(headers, "content-range") ?? "");
  if (!range) return undefined;
  const share = (Number(range[2]) - Number(range[1]) + 1) / Number(range[3]);
  return Math.min(1, Math.max(0, share));
}
