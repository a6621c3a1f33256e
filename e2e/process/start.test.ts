import { existsSync } from "node:fs";
import { stat } from "node:fs/promises";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { createServerDatabase } from "../../packages/store/src/test-support/test-database.ts";
import { runBelay, spawnBelay } from "../test-support/belay-process.ts";
import { belayForTest, dataDirForTest, sendTrace } from "./test-support/traffic.ts";

function expectRefusal({ code, stderr }, message) {
  expect(code).toBe(1);
  expect(stderr.trimEnd().split("\n").at(-1)).toMatch(/^error: /);
  expect(stderr).toContain(message);
}

function serveWithDemo(args, env?) {
  const belay = spawnBelay(["serve", "--port", "0", ...args], env);
  onTestFinished(() => belay.signal("SIGKILL"));
  return { ...belay, ready: async () => (await belay.printed(/Belay is ready at (\S+)\n/))[1] };
}

test("a second server is refused the data directory and the port of the first", async () => {
  const { url, dataDir } = await belayForTest();
  const { port } = new URL(url);
  const otherDir = join(dataDir, "other");

  const sameDir = await runBelay(["serve", "--port", "0", "--data", dataDir]);
  const samePort = await runBelay(["serve", "--port", port, "--data", otherDir]);

  expectRefusal(sameDir, `${dataDir} is in use by another Belay server`);
  expectRefusal(samePort, `Port ${port} on 127.0.0.1 is already in use`);
  expect(existsSync(otherDir)).toBe(false);
  expect(await sendTrace(url, 1)).toBe(200);
});

test.each([
  [[], { BELAY_OIDC_ISSUER: "https://id.example.com" }, "also needs BELAY_OIDC_CLIENT_ID and"],
  [["--port", "65536"], {}, "from 0 to 65535"],
  [["--port", "80a"], {}, "from 0 to 65535"],
  [["--public-url", "https://example.com/belay"], {}, "with no path"],
  [["--data", ""], {}, "Name a directory"],
  [["--data", "here"], { DATABASE_URL: "postgresql:///belay" }, "name two databases"],
  [[], { DATABASE_URL: "file:./belay.db" }, "must look like postgresql://"],
])("serve %j with %j is refused in one line", async (args, env, message) => {
  expectRefusal(await runBelay(["serve", "--port", "0", ...args], env), message);
});

test("a new directory gets the demo, and a fill that was killed is finished later", async () => {
  const dataDir = join(await dataDirForTest(), "new");
  const killed = serveWithDemo(["--data", dataDir]);
  const [progress] = await killed.printed(/Filling the demo: [2-8]0%|Belay is ready/);
  expect(progress).toContain("Filling");
  await killed.signal("SIGKILL");

  const resumed = serveWithDemo(["--data", dataDir]);
  expect(await resumed.ready()).toMatch(/\/\?project=demo$/);
  expect((await resumed.signal("SIGTERM")).stdout).toContain("Sent the demo");

  const later = serveWithDemo(["--data", dataDir]);
  expect(await later.ready()).toMatch(/\/\?project=demo$/);
  expect((await later.signal("SIGTERM")).stdout).not.toContain("the demo");
  expect((await stat(dataDir)).mode & 0o777).toBe(0o700);
}, 240_000);

test("a database that has traces gets no demo", async () => {
  const dataDir = await dataDirForTest();
  const first = await belayForTest({ dataDir });
  await sendTrace(first.url, 1);
  await first.stop();

  expect(await serveWithDemo(["--data", dataDir]).ready()).not.toContain("demo");
});

const server = process.env.BELAY_TEST_DATABASE_URL ?? "";

test.runIf(server)("an empty PostgreSQL database gets no demo", async () => {
  const { url, remove } = await createServerDatabase(server);
  onTestFinished(remove);

  expect(await serveWithDemo([], { DATABASE_URL: url }).ready()).not.toContain("demo");
});
