import { execFile } from "node:child_process";
import { once } from "node:events";
import { existsSync, statSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { promisify } from "node:util";
import { afterAll, beforeAll, expect, it, onTestFinished } from "vitest";
import { runBelay, startBelay } from "../test-support/belay-process.ts";

const BIN = join(import.meta.dirname, "../../apps/cli/bin/belay.js");

let belay;
let key;
beforeAll(async () => {
  belay = await startBelay({ args: ["--login"] });
});
afterAll(() => belay.stop());

const admin = (...args) => runBelay([...args, "--data", belay.dataDir]);
const readWith = (key) =>
  fetch(`${belay.url}/api/v1/summary`, { headers: { authorization: `Bearer ${key}` } });
const signIn = (password) =>
  fetch(`${belay.url}/api/v1/login`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ email: "admin@example.com", password }),
  });

it("prints a new key alone, and revokes it on the running server", async () => {
  const created = await admin("keys", "create", "--project", "shop", "--scope", "read");
  expect(created.stdout).toMatch(/^belay_\S+\n$/);
  key = created.stdout.trim();
  expect((await readWith(key)).status).toBe(200);

  const [id] = /[\da-f-]{36}/.exec(created.stderr);
  expect(await admin("keys", "revoke", id)).toMatchObject({ code: 0 });
  expect((await readWith(key)).status).toBe(401);
});

it("adds an admin with a piped password, lets them back in, and keeps the last one", async () => {
  const args = ["users", "add", "Admin@example.com", "--role", "admin", "--data", belay.dataDir];
  const env = { ...process.env, DATABASE_URL: undefined };
  const adding = promisify(execFile)(process.execPath, [BIN, ...args], { env });
  adding.child.stdin.end("\uFEFFsaved in Notepad\r\n");
  await adding;
  expect((await signIn("saved in Notepad")).status).toBe(200);

  const reset = await admin("users", "password", "Admin@example.com", "--generate");
  expect((await signIn(reset.stdout.trim())).status).toBe(200);

  const demoted = await admin("users", "role", "admin@example.com", "viewer");
  expect(demoted).toMatchObject({ code: 1, stderr: expect.stringMatching(/^error: .*admin/) });
});

it("creates nothing in a mistyped directory", async () => {
  const mistyped = `${belay.dataDir}x`;
  const { code, stderr } = await runBelay(["users", "list", "--data", mistyped]);
  expect([code, existsSync(mistyped)]).toEqual([1, false]);
  expect(stderr).toContain(`There is no Belay database in ${mistyped}.`);
});

it("opens the database itself after kill -9, and leaves the port's next owner alone", async () => {
  await belay.kill();
  expect(statSync(join(belay.dataDir, "owner.json")).mode & 0o777).toBe(0o600);
  let connections = 0;
  const stranger = createServer((socket) => {
    connections++;
    socket.destroy();
  });
  await once(stranger.listen(Number(new URL(belay.url).port), "127.0.0.1"), "listening");
  onTestFinished(() => void stranger.close());

  const { stdout } = await admin("keys", "list");
  expect(stdout).toMatch(/^ID +PROJECT.*\n\S+ +shop +read +belay_.* revoked +read\n$/);
  expect(stdout).not.toContain(key);
  expect(connections).toBe(0);
});
