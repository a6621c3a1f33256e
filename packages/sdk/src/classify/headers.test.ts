import { expect, it } from "vitest";
import { readRangeShare, readRetryAfterMs } from "./headers.ts";

const NOW = Date.parse("2026-03-02T12:00:00Z");

it.each([
  ["2", 2000],
  ["0", 0],
  [" 1.1 ", 1100],
  ["3, 3", 3000],
  ["Mon, 02 Mar 2026 12:00:30 GMT", 30_000],
  ["Monday, 02-Mar-26 12:00:30 GMT", 30_000],
  ["Mon Mar  2 12:00:30 2026", 30_000],
  ["Mon, 02 Mar 2026 13:00:30 +0100", 30_000],
  ["Mon, 02 Mar 2026 11:00:00 GMT", 0],
  ["", undefined],
  ["-5", undefined],
  ["1,000", undefined],
  ["Soon 5", undefined],
  ["9".repeat(400), undefined],
])("reads Retry-After: %s", (value, waitMs) => {
  expect(readRetryAfterMs(new Headers({ "retry-after": value }), NOW)).toBe(waitMs);
});

it.each([
  [{ "Retry-After": 2 }, 2000],
  [{ "retry-after": ["2", "2"] }, 2000],
  [{ "retry-after": "2", "retry-after-ms": "1500" }, 1500],
  [{ "retry-after": "Mon, 02 Mar 2026 11:00:05 GMT", date: "Mon, 02 Mar 2026 11:00:00 GMT" }, 5000],
  [null, undefined],
])("reads the wait from %j", (headers, waitMs) => {
  expect(readRetryAfterMs(headers, NOW)).toBe(waitMs);
});

it.each([
  ["bytes 0-24/100", 0.25],
  ["items 10-19/50", 0.2],
  ["0-9/10", 1],
  ["items 0-9/*", undefined],
  ["items 9-0/50", undefined],
  ["bytes */100", undefined],
])("reads Content-Range: %s", (value, share) => {
  expect(readRangeShare({ "content-range": value })).toBe(share);
});
