import { isRecord } from "../json.ts";

/** Clients hand over `Headers` or a plain object, in which a repeated header is an array. */
function readHeader(headers: unknown, name: string): string | undefined {
  if (!isRecord(headers)) return undefined;
  const found: unknown =
    typeof headers.get === "function"
      ? headers.get(name)
      : headers[Object.keys(headers).find((key) => key.toLowerCase() === name) ?? name];
  const value: unknown = Array.isArray(found) ? found[0] : found;
  return typeof value === "string" || typeof value === "number" ? String(value).trim() : undefined;
}

/** `Retry-After` as seconds or a date, or the finer `retry-after-ms` that model APIs send. */
export function readRetryAfterMs(headers: unknown, nowMs: number): number | undefined {
  const exactMs = parseAmount(readHeader(headers, "retry-after-ms"));
  if (exactMs !== undefined) return exactMs;
  const value = readHeader(headers, "retry-after");
  const seconds = parseAmount(value);
  if (seconds !== undefined) return Math.round(seconds * 1000);
  const dateMs = parseHttpDate(value);
  if (dateMs === undefined) return undefined;
  // By the server's own clock where it says, since this one may be minutes off.
  return Math.max(0, dateMs - (parseHttpDate(readHeader(headers, "date")) ?? nowMs));
}

/** `Headers` joins a header that a proxy has repeated with commas. */
function parseAmount(text: string | undefined): number | undefined {
  const amount = text && /^(\d{1,15}(?:\.\d+)?)(?:$|, )/.exec(text);
  return amount ? Number(amount[1]) : undefined;
}

/** `Date.parse` finds a date in almost anything, and reads one with no zone as local time. */
function parseHttpDate(text: string | undefined): number | undefined {
  if (!text || !/^(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun).* \d\d:\d\d:\d\d /.test(text)) return undefined;
  const dateMs = Date.parse(/ \d{4}$/.test(text) ? `${text} GMT` : text);
  return Number.isNaN(dateMs) ? undefined : dateMs;
}

/** The share of the whole that a 206 holds, from a `Content-Range` such as `items 0-9/50`. */
export function readRangeShare(headers: unknown): number | undefined {
  const range = /(?:^|[ =])(\d+)-(\d+)\/([1-9]\d*)$/.exec(
    readHeader(headers, "content-range") ?? "",
  );
  if (!range) return undefined;
  const share = (Number(range[2]) - Number(range[1]) + 1) / Number(range[3]);
  return share > 0 ? Math.min(1, share) : undefined;
}
