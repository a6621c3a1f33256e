import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { audit } from "../test-support/load/audit.ts";
import { loadForTest } from "../test-support/load/load.ts";
import { belayForTest, dataDirForTest, sendTrace } from "./test-support/traffic.ts";

// The short form of e2e/faults.
test("what was acknowledged is there once, after kill -9, SIGINT and SIGTERM in mid-ingest", async () => {
  const dataDir = await dataDirForTest();
  const load = loadForTest(1);
  load.restMs = 0;
  const lives = [
    { batches: 1, signal: "SIGKILL", code: null },
    { batches: 30, signal: "SIGKILL", code: null },
    { batches: 10, signal: "SIGINT", code: 0 },
    { batches: 10, signal: "SIGTERM", code: 0 },
    { batches: 10, signal: "SIGKILL", code: null },
  ];

  for (const { batches, signal, code } of lives) {
    const belay = await belayForTest({ dataDir });
    load.url = belay.url;
    await load.acknowledged(batches);
    load.url = undefined;
    expect((await belay.signal(signal)).code, signal).toBe(code);
  }

  load.url = (await belayForTest({ dataDir })).url;
  await audit(load);
}, 120_000);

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
