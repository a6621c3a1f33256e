import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import {
  belayForTest,
  dataDirForTest,
  expectTraces,
  SPANS_PER_TRACE,
  sendTrace,
  traceId,
} from "./test-support/traffic.ts";

/** Eight exporters send new traces until the server is gone. `stop` runs in the midst of it. */
async function sendUntilGone(url, ledger, acknowledgements, stop) {
  const enough = ledger.acknowledged.length + acknowledgements;
  let stopped;
  const exporter = async () => {
    for (;;) {
      const n = ++ledger.sent;
      const status = await sendTrace(url, n).catch(() => undefined);
      if (status !== 200) return;
      if (ledger.acknowledged.push(n) === enough) stopped = stop();
    }
  };
  await Promise.all(Array.from({ length: 8 }, exporter));
  expect(stopped).toBeDefined();
  return stopped;
}

async function expectEachSpanOnce(url, traces) {
  for (const n of traces) {
    const { spans } = await (await fetch(`${url}/api/v1/traces/${traceId(n)}`)).json();
    expect(spans, `trace ${n}`).toHaveLength(SPANS_PER_TRACE);
    expect(new Set(spans.map((span) => span.spanId)).size).toBe(SPANS_PER_TRACE);
  }
}

test("after kill -9 in mid-ingest, every acknowledged span is there once", async () => {
  const dataDir = await dataDirForTest();
  const ledger = { sent: 0, acknowledged: [] };
  for (const acknowledgements of [1, 37, 150]) {
    const belay = await belayForTest({ dataDir });
    await sendUntilGone(belay.url, ledger, acknowledgements, belay.kill);
  }

  const { url } = await belayForTest({ dataDir });
  await expectEachSpanOnce(url, ledger.acknowledged);

  // A request that was cut off is stored whole or not at all, so sending it again counts it once.
  for (let n = 1; n <= ledger.sent; n++) expect(await sendTrace(url, n)).toBe(200);
  await expectTraces(url, ledger.sent);
}, 120_000);

test.each(["SIGINT", "SIGTERM"])("%s in mid-ingest ends the server cleanly", async (signal) => {
  const dataDir = await dataDirForTest();
  const belay = await belayForTest({ dataDir });
  const ledger = { sent: 0, acknowledged: [] };

  const { code } = await sendUntilGone(belay.url, ledger, 20, () => belay.signal(signal));

  expect(code).toBe(0);
  await expectEachSpanOnce((await belayForTest({ dataDir })).url, ledger.acknowledged);
});

const hasStrace = spawnSync("strace", ["true"]).status === 0;

test.runIf(hasStrace)("the log reaches the disk before each acknowledgement", async () => {
  const dataDir = await dataDirForTest();
  const calls = join(dataDir, "strace.log");
  const launcher = ["strace", "-Dfy", "--seccomp-bpf", "-e", "trace=fsync", "-o", calls];
  const { url } = await belayForTest({ dataDir, launcher });
  const logSyncs = () =>
    readFileSync(calls, "utf8").match(/fsync\(.*\/pg_wal\/\w{24}/g)?.length ?? 0;

  for (let n = 1; n <= 5; n++) {
    const before = logSyncs();
    expect(await sendTrace(url, n)).toBe(200);
    expect(logSyncs()).toBeGreaterThan(before);
  }
});
