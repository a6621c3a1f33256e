import { execFileSync } from "node:child_process";
import { expect, onTestFinished, test } from "vitest";
import { startProxy } from "../../packages/store/src/test-support/tcp-proxy.ts";
import { createServerDatabase } from "../../packages/store/src/test-support/test-database.ts";
import {
  belayForTest,
  expectTraces,
  healthy,
  sendTrace,
  statusOf,
  summaryUrl,
  traceId,
} from "./test-support/traffic.ts";

/** Trace 1 is stored before the outage. Trace 2 is refused during it and sent again after it. */
async function expectOutageSurvived(url, { begin, end }) {
  expect(await sendTrace(url, 1)).toBe(200);

  await begin();
  expect(await sendTrace(url, 2)).toBe(503);
  const paths = ["health", "v1/tools", "v1/traces", `v1/traces/${traceId(1)}`];
  for (const address of [summaryUrl(url), ...paths.map((path) => `${url}/api/${path}`)]) {
    expect(await statusOf(address), address).toBe(503);
  }

  await end();
  await healthy(url);
  await expectTraces(url, 1);
  expect(await sendTrace(url, 2)).toBe(200);
  await expectTraces(url, 2);
}

test.runIf(process.platform === "linux")(
  "an embedded database that dies of a failed write gets 503, and comes back",
  async () => {
    const belay = await belayForTest();
    const limitFileSize = (bytes) =>
      execFileSync("prlimit", [`--pid=${belay.pid}`, `--fsize=${bytes}:`]);

    await expectOutageSurvived(belay.url, {
      begin: () => limitFileSize(0),
      async end() {
        await belay.printed(/cannot start/);
        limitFileSize("unlimited");
      },
    });

    expect(belay.output.stderr).toMatch(/"reason":"could not.*The embedded database stopped/);
  },
);

const server = process.env.BELAY_TEST_DATABASE_URL ?? "";

test.runIf(server)("a PostgreSQL server that is down gets 503, and is used again", async () => {
  const database = await createServerDatabase(server);
  onTestFinished(database.remove);
  const proxy = await startProxy(database.url);
  onTestFinished(proxy.cut);
  const belay = await belayForTest({ env: { DATABASE_URL: proxy.url } });

  await expectOutageSurvived(belay.url, { begin: proxy.cut, end: proxy.mend });
});
