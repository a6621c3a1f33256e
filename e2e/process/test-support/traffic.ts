import { expect, onTestFinished, vi } from "vitest";
import { createDataDir } from "../../../packages/store/src/test-support/test-database.ts";
import { startBelay } from "../../test-support/belay-process.ts";

export const SPANS_PER_TRACE = 20;
const START = Date.parse("2026-03-01T12:00:00Z");

const hex = (n, digits) => n.toString(16).padStart(digits, "0");
export const traceId = (n) => hex(n, 32);

/** Posts trace number `n`, which counts from 1, as one OTLP request. */
export async function sendTrace(url, n) {
  const spans = Array.from({ length: SPANS_PER_TRACE }, (_, index) => ({
    traceId: traceId(n),
    spanId: hex(index + 1, 16),
    parentSpanId: index === 0 ? "" : hex(1, 16),
    name: `step ${index}`,
    startTimeUnixNano: `${START + n + index}000000`,
    endTimeUnixNano: `${START + n + 100}000000`,
  }));
  const response = await fetch(`${url}/v1/traces`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ resourceSpans: [{ scopeSpans: [{ spans }] }] }),
  });
  await response.arrayBuffer();
  return response.status;
}

export const summaryUrl = (url) =>
  `${url}/api/v1/summary?from=2026-03-01T00:00:00Z&to=2026-03-02T00:00:00Z`;

export const statusOf = async (url) => (await fetch(url)).status;

export async function expectTraces(url, traces) {
  const summary = await (await fetch(summaryUrl(url))).json();
  expect(summary).toMatchObject({ traces, spans: traces * SPANS_PER_TRACE });
}

export function healthy(url) {
  return vi.waitUntil(async () => (await statusOf(`${url}/api/health`)) === 200, {
    timeout: 40_000,
    interval: 100,
  });
}

/** A data directory that is removed after the test. */
export async function dataDirForTest() {
  const { dataDir, remove } = await createDataDir();
  onTestFinished(remove);
  return dataDir;
}

/** A server that is stopped after the test. */
export async function belayForTest(options?) {
  const belay = await startBelay(options);
  onTestFinished(() => belay.stop());
  return belay;
}
