import { mkdtemp, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, it, onTestFinished } from "vitest";
import { asJson, request, span, TRACE_ID } from "../../packages/ingest/src/test-support/otlp.ts";
import { bearer, clientOf, PASSWORD } from "../../packages/server/src/test-support/clients.ts";
import { openRequest } from "../../packages/server/src/test-support/test-server.ts";
import { runBelay, startBelay } from "../test-support/belay-process.ts";

const WEB = join(import.meta.dirname, "../../apps/web");
const SECRET = "zebra";
const SPAN_ID = "1".repeat(16);

const appFiles = await readdir(join(WEB, "src/app"), { recursive: true });
/** Every page and route handler. */
const paths = appFiles
  .filter((file) => /(^|\/)(page|route)\.tsx?$/.test(file))
  .map((file) => `/${file}`.replace(/\/(page|route)\.tsx?$|\/\(.*?\)/g, "") || "/")
  .map((path) => path.replace("[spanId]", SPAN_ID).replace(/\[.*?\]/g, TRACE_ID));
const guarded = paths.filter((path) => path !== "/login");

let belay;
let url;
let stranger;
let admin;
let viewer;
const keys = {};

beforeAll(async () => {
  belay = await startBelay({ args: ["--host", "0.0.0.0"] });
  url = belay.url;
  stranger = clientOf(url);
  const [, token] = await belay.printed(/Setup token: (\w+)/);
  const [first, second] = ["admin", "viewer"].map((role) => ({
    email: `${role}@example.com`,
    password: PASSWORD,
  }));
  admin = clientOf(url, { cookie: (await stranger("POST", "setup", { ...first, token })).cookie });
  await admin("POST", "users", { ...second, role: "viewer" });
  viewer = clientOf(url, { cookie: (await stranger("POST", "login", second)).cookie });
  for (const scope of ["agent", "read"]) {
    keys[scope] = (await admin("POST", `keys?project=${SECRET}`, { name: scope, scope })).body.key;
  }
  await admin("POST", "/v1/traces", request([span({}, { name: SECRET, spanId: SPAN_ID })]));
});
afterAll(() => belay.stop());

it("sends a stranger or a key from every page and route handler to the login", async () => {
  expect(guarded).toEqual(expect.arrayContaining(["/", `/traces/${TRACE_ID}/waterfall`]));
  const disguises = [{}, { rsc: "1" }, { "x-matched-path": "/login" }, bearer(keys.read)];
  for (const path of [...guarded, "/login/more", "/_next/image", "/_next/data/a/traces.json"]) {
    for (const headers of disguises) {
      const answer = await stranger("GET", path, undefined, headers);
      expect([path, answer.status, answer.text]).toEqual([path, 302, ""]);
      expect(answer.headers.get("location")).toMatch(/^\/login\b/);
    }
  }
  expect((await viewer("GET", `/traces/${TRACE_ID}`)).text).toContain(SECRET);
});

it("lets no path that only begins like a public one past the gate", async () => {
  const { hostname, port } = new URL(url);
  for (const path of [
    "/login/../traces",
    "/_next/static/../../traces",
    "/_next/static/%2e%2e/%2e%2e/traces",
  ]) {
    const { outgoing, answer } = openRequest({ hostname, port, path }, "GET");
    outgoing.end();
    // Hono's adapter refuses some of them outright.
    expect([302, 400], path).toContain((await answer).status);
  }
});

it("answers a request that offers an upgrade, as Java's client does, once the pages have loaded", async () => {
  await stranger("GET", "/login");
  const offer = { connection: "upgrade", upgrade: "h2c" };
  for (const [path, status] of Object.entries({ "/api/v1/me": 401, "/traces": 302 })) {
    const { outgoing, answer } = openRequest(url + path, "GET", offer);
    outgoing.end();
    expect([path, (await answer).status]).toEqual([path, status]);
  }
});

it("lets no cache keep a page or a part of a trace", async () => {
  for (const path of [`/traces/${TRACE_ID}`, `/traces/${TRACE_ID}/waterfall`]) {
    const { status, headers } = await viewer("GET", path);
    expect([path, status, headers.get("cache-control")]).toEqual([path, 200, "no-store"]);
  }
});

it("serves a stranger the login page and its files, which hold no data", async () => {
  const page = await stranger("GET", "/login");
  expect(page.status).toBe(200);
  const files = new Set(page.text.match(/\/(_next\/static\/|icon\.svg)[^"\\)]*/g));
  expect(files.size).toBeGreaterThan(2);
  for (const file of files)
    expect([file, (await stranger("GET", file)).status]).toEqual([file, 200]);
  const missing = await stranger("GET", "/_next/static/missing.js");
  expect(missing.status).toBe(404);
  expect(page.text + missing.text).not.toContain(SECRET);
});

it("lets nobody write through a page, a route handler or a server action", async () => {
  const manifest = join(WEB, ".next/server/server-reference-manifest.json");
  const { node, edge } = JSON.parse(await readFile(manifest, "utf8"));
  const actions = [...Object.keys({ ...node, ...edge }), "0".repeat(42)];
  for (const path of paths) {
    for (const action of actions) {
      const post = async (send) => (await send("POST", path, [], { "next-action": action })).status;
      expect([path, await post(viewer)]).toEqual([path, 405]);
      expect([path, await post(stranger)]).toEqual([path, path === "/login" ? 405 : 302]);
    }
  }
});

it("shows the settings' keys, users and destinations to an admin alone", async () => {
  await admin("POST", "destinations", {
    kind: "slack",
    name: "the ops channel",
    url,
    alerts: true,
  });
  const [asAdmin, asViewer] = [await admin("GET", "/settings"), await viewer("GET", "/settings")];
  for (const secret of ["admin@example.com", "the ops channel"]) {
    expect(asAdmin.text).toContain(secret);
    expect(asViewer.text).not.toContain(secret);
  }
});

it("imports and exports with a key, in the key's project, and says why one is refused", async () => {
  const dir = await mkdtemp(join(tmpdir(), "belay-test-"));
  onTestFinished(() => rm(dir, { recursive: true }));
  const file = join(dir, "trace.json");
  await writeFile(file, asJson(request([span({}, { name: "imported" })])));

  const imported = await runBelay(["import", file, "--url", url], { BELAY_API_KEY: keys.agent });
  expect(imported.stdout).toContain(`project=${SECRET}`);
  const exported = await runBelay(["export", "--url", url, "--api-key", keys.read]);
  expect(exported.stdout).toContain("imported");
  const refused = await runBelay(["review", "--url", url, "--api-key", keys.agent]);
  expect(refused).toMatchObject({ code: 1, stderr: expect.stringContaining("not an agent key") });
});
