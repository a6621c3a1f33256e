import { existsSync } from "node:fs";
import { mkdir, mkdtemp, readdir, readFile, rm, stat, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { createServerDatabase } from "../../packages/store/src/test-support/test-database.ts";
import { runBelay, startBelay } from "../test-support/belay-process.ts";
import { belayForTest, sendTrace, summaryUrl, traceId } from "./test-support/traffic.ts";

const server = process.env.BELAY_TEST_DATABASE_URL;
const ADMIN = { email: "admin@example.com", password: "a long enough password" };
let [folder, file, source, key] = [];

const post = (url, path, body) =>
  fetch(`${url}/api/v1/${path}`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(body),
  });

function answersOf(url) {
  const paths = [
    "traces?from=2026-03-01T00:00:00Z&to=2026-03-02T00:00:00Z",
    `traces/${traceId(1)}`,
  ];
  const urls = [summaryUrl(url), ...paths.map((path) => `${url}/api/v1/${path}`)];
  const headers = { authorization: `Bearer ${key}` };
  return Promise.all(urls.map(async (one) => (await fetch(one, { headers })).json()));
}

beforeAll(async () => {
  folder = await mkdtemp(join(tmpdir(), "belay-backup-"));
  file = join(folder, "backup");
  source = await startBelay();
  for (const n of [1, 2, 3]) await sendTrace(source.url, n);
  ({ key } = await (await post(source.url, "keys", { name: "reports", scope: "read" })).json());
  await post(source.url, "users", { ...ADMIN, role: "admin" });
  expect(await runBelay(["backup", file, "--data", source.dataDir])).toMatchObject({ code: 0 });
});

afterAll(async () => {
  await source.stop();
  await rm(folder, { recursive: true });
});

test("a running server's backup is one private file, which replaces no other", async () => {
  const before = await readFile(file);
  const again = await runBelay(["backup", file, "--data", source.dataDir]);

  expect(again).toMatchObject({ code: 1, stderr: expect.stringContaining("already exists") });
  expect(await readFile(file)).toEqual(before);
  expect(await readdir(folder)).toEqual(["backup"]);
  expect((await stat(file)).mode & 0o777).toBe(0o600);
});

test("it restores, on PostgreSQL if there is one, to the same answers, keys and users", async () => {
  const database = server && (await createServerDatabase(server));
  if (database) onTestFinished(database.remove);
  const env = database ? { DATABASE_URL: database.url } : {};
  const dataDir = database ? undefined : join(folder, "restored");

  const restored = await runBelay(["restore", file, ...(dataDir ? ["--data", dataDir] : [])], env);
  expect(restored).toMatchObject({ code: 0, stdout: expect.stringContaining("3 traces") });

  const { url } = await belayForTest({ env, dataDir, args: ["--login"] });
  const answers = await answersOf(url);
  expect(answers[0].traces).toBe(3);
  expect(answers).toEqual(await answersOf(source.url));
  expect((await post(url, "login", ADMIN)).status).toBe(200);
});

test("a file that is no backup is refused before a directory is made", async () => {
  const [other, dataDir] = [join(folder, "traces.jsonl"), join(folder, "unmade")];
  await writeFile(other, '{"resourceSpans":[]}\n');

  const { code, stderr } = await runBelay(["restore", other, "--data", dataDir]);
  expect([code, existsSync(dataDir)]).toEqual([1, false]);
  expect(stderr).toMatch(/^error: This is not a Belay backup/);
});

test("a server refuses what a killed restore has left", async () => {
  const dataDir = join(folder, "killed");
  await mkdir(join(dataDir, "pglite.restoring"), { recursive: true });

  const { code, stderr } = await runBelay(["serve", "--port", "0", "--data", dataDir]);
  expect([code, existsSync(join(dataDir, "pglite"))]).toEqual([1, false]);
  expect(stderr).toContain("A restore into this directory did not finish");
});
