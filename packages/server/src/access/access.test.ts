import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { configureWrites, defineTool } from "@belay/sdk";
import { startTracing } from "@belay/sdk/node";
import { afterAll, afterEach, beforeAll, describe, expect, it, onTestFinished, vi } from "vitest";
import { request, span } from "../../../ingest/src/test-support/otlp.ts";
import { unknown } from "../../../store/src/test-support/journal.ts";
import { bearer, clientOf, PASSWORD, startTeamServer } from "../test-support/clients.ts";
import { startProvider } from "../test-support/oidc-provider.ts";
import { REVOCATION_MS } from "./key-cache.ts";
import { FAILURES } from "./limit-tries.ts";

let server;
let admin;
beforeAll(async () => {
  server = await startTeamServer();
});
afterAll(() => server.stop());
afterEach(() => {
  vi.restoreAllMocks();
  vi.useRealTimers();
});

async function another(options = {}) {
  const { url, close } = await server.another(options);
  onTestFinished(close);
  return url;
}

const statuses = (answers) => answers.map(({ status }) => status).sort();

it("makes one first admin, from any process's token, however many try at once", async () => {
  const tokens = [await server.store.issueSetupToken(), await server.store.issueSetupToken()];
  const setUp = (send, token, at) =>
    send("POST", "setup", { token, email: `admin${at}@example.com`, password: PASSWORD });
  expect((await setUp(server.stranger, "a guess", 0)).status).toBe(401);

  const senders = [server.stranger, clientOf(await another())];
  const answers = await Promise.all(senders.map((send, at) => setUp(send, tokens[at], at)));
  expect(statuses(answers)).toEqual([200, 401]);
  const { body, cookie } = answers.find(({ status }) => status === 200);
  admin = { ...body, send: clientOf(server.url, { cookie }) };
  expect((await admin.send("GET", "users")).body.users).toMatchObject([{ role: "admin" }]);
  expect(await server.store.issueSetupToken()).toBeNull();
});

describe("users", () => {
  it("keeps an admin, even if two demote each other at once", async () => {
    expect((await admin.send("DELETE", `users/${admin.id}`)).status).toBe(409);
    const other = { email: "second@example.com", role: "admin" };
    const { id } = (await admin.send("POST", "users", other)).body;
    const demote = (user) => server.owner("PATCH", `users/${user}`, { role: "viewer" });
    expect(statuses(await Promise.all([demote(id), demote(admin.id)]))).toEqual([200, 409]);
    await server.owner("PATCH", `users/${admin.id}`, { role: "admin" });
  });

  it("applies a new role, a new password and a removal to open sessions", async () => {
    const user = await server.addUser("viewer", "changing@example.com");
    await admin.send("PATCH", `users/${user.id}`, { role: "operator" });
    expect((await user.send("GET", "me")).body.role).toBe("operator");

    await admin.send("PATCH", `users/${user.id}`, { password: "what the admin chose" });
    expect((await user.send("GET", "me")).status).toBe(401);
    const old = await server.signIn(" Changing@Example.com ", "what the admin chose");
    const change = (currentPassword) =>
      old.send("POST", "me/password", { currentPassword, password: PASSWORD });
    expect((await change("not the password")).status).toBe(403);
    const renewed = clientOf(server.url, { cookie: (await change("what the admin chose")).cookie });
    expect([(await old.send("GET", "me")).status, (await renewed("GET", "me")).status]).toEqual([
      401, 200,
    ]);

    await admin.send("DELETE", `users/${user.id}`);
    expect((await renewed("GET", "me")).status).toBe(401);
  });

  it("ends a session whose password was reset while it was being checked", async () => {
    const user = { email: "racing@example.com", password: PASSWORD };
    const { id } = (await admin.send("POST", "users", { ...user, role: "viewer" })).body;
    const { confirmSession } = server.store;
    vi.spyOn(server.store, "confirmSession").mockImplementation(async (session) => {
      await server.store.changeUser(id, { passwordHash: "another" });
      return confirmSession(session);
    });
    expect(await server.stranger("POST", "login", user)).toMatchObject({ status: 401, cookie: "" });
  });

  it("signs a change with the user's address, whatever the body says", async () => {
    const entry = unknown();
    await server.store.exchangeJournal("default", { nowMs: Date.now(), put: [entry] });
    const { body } = await admin.send("POST", `handoffs/${entry.id}/claim`, { actor: "finance" });
    expect(body.claimedBy).toBe(admin.email);
  });
});

describe("logging in", () => {
  it("sets a cookie that is Secure under https, works at every process, and ends at logout", async () => {
    const origin = "https://belay.example.com";
    const proxied = clientOf(await another({ publicUrl: origin }));
    const credentials = { email: admin.email, password: PASSWORD };
    const { headers, cookie } = await proxied("POST", "login", credentials, { origin });
    expect(headers.get("set-cookie")).toMatch(/; HttpOnly; SameSite=Lax; Secure$/);

    const foreign = { cookie, origin: "https://other.example.com" };
    expect((await proxied("POST", "logout", undefined, foreign)).status).toBe(403);
    const here = clientOf(server.url, { cookie });
    expect((await here("POST", "logout")).status).toBe(200);
    expect((await here("GET", "me")).status).toBe(401);
  });

  it("limits failures across processes, and believes only the proxies it was told of", async () => {
    const credentials = { email: "nobody@example.com", password: PASSWORD };
    const from = (send, chain) => send("POST", "login", credentials, { "x-forwarded-for": chain });
    const senders = [server.stranger, clientOf(await another())];
    const tries = Array.from({ length: FAILURES.ofAccountFromAddress + 2 }, (_, at) =>
      from(senders[at % 2], `192.0.2.${at}`),
    );
    const refused = (await Promise.all(tries)).filter(({ status }) => status !== 401);
    expect(statuses(refused)).toEqual([429, 429]);
    expect(Number(refused[0].headers.get("retry-after"))).toBeGreaterThan(600);

    const proxied = clientOf(await another({ proxies: 1 }));
    expect((await from(proxied, "192.0.2.1, 127.0.0.1")).status).toBe(429);
    expect((await from(proxied, "127.0.0.1, 192.0.2.1")).status).toBe(401);

    vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 15 * 60_000 });
    expect((await from(server.stranger, "")).status).toBe(401);
  });

  it("is off on loopback, where a proxy is refused and a key still names its project", async () => {
    const local = clientOf(await another({ login: false }));
    const { key } = await server.addKey("shop", "read");
    const me = (headers) => local("GET", "me", undefined, headers);
    expect((await me(bearer("for another service"))).body).toMatchObject({
      login: false,
      role: "admin",
    });
    expect((await me(bearer(key))).body).toMatchObject({ role: null, key: { project: "shop" } });
    expect((await me({ "x-forwarded-for": "192.0.2.1" })).status).toBe(403);
  });
});

describe("OIDC", () => {
  const publicUrl = "https://belay.example.com";
  let provider;
  let belay;
  beforeAll(async () => {
    provider = await startProvider(`${publicUrl}/api/v1/login/oidc/callback`);
    belay = await server.another({ publicUrl, oidc: provider.options });
    await admin.send("POST", "users", { email: "invited@example.com", role: "operator" });
  });
  afterAll(async () => {
    provider.close();
    await belay.close();
  });

  async function enter(claims, { next = "/handoffs?error=kept", sameBrowser = true } = {}) {
    const send = clientOf(belay.url);
    const begun = await send("GET", `login/oidc?${new URLSearchParams({ next })}`);
    const back = await provider.signInAs(claims, begun.headers.get("location"));
    const browser = sameBrowser ? { cookie: begun.cookie } : {};
    const { headers, cookie } = await send("GET", back.pathname + back.search, undefined, browser);
    const { body } = await send("GET", "me", undefined, { cookie });
    return [headers.get("location"), body.role];
  }

  const invited = { sub: "1", email: "Invited@example.com", email_verified: true };

  it("lets in a user whom an admin added, with that role, and returns only to this site", async () => {
    expect(await enter(invited)).toEqual(["/handoffs?error=kept", "operator"]);
    expect(await enter(invited, { next: "//example.org" })).toEqual(["/", "operator"]);
  });

  it("keeps out a stranger, an unverified address and an answer meant for another browser", async () => {
    const refused = (error) => [`/login?error=${error}`, undefined];
    const stranger = { sub: "2", email: "stranger@example.com", email_verified: true };
    expect(await enter(stranger)).toEqual(refused("not_invited"));
    expect(await enter({ sub: "3", email: admin.email })).toEqual(refused("unverified_email"));
    expect(await enter(invited, { sameBrowser: false })).toEqual(refused("failed"));
  });
});

describe("keys", () => {
  it("are shown once, note their use, and are revoked at every process within the limit", async () => {
    const { id, key, send } = await server.addKey("billing", "agent");
    const elsewhere = clientOf(await another(), bearer(key));
    const ingest = async (client) =>
      (await client("POST", "/v1/traces", request([span({})]))).status;
    let nowMs = performance.now();
    vi.spyOn(performance, "now").mockImplementation(() => nowMs);
    const lookups = vi.spyOn(server.store, "presentKey");
    for (const client of [send, elsewhere, send, elsewhere]) expect(await ingest(client)).toBe(200);
    expect(lookups).toHaveBeenCalledTimes(2);
    expect((await admin.send("GET", "summary?project=billing")).body.spans).toBeGreaterThan(0);

    const listed = await admin.send("GET", "keys?project=billing");
    expect(listed.body.keys).toMatchObject([{ id, lastUsedAt: expect.any(String) }]);
    expect(
      listed.text + JSON.stringify(await server.store.loginTables.apiKey.findMany()),
    ).not.toContain(key);

    await admin.send("DELETE", `keys/${id}`);
    expect(await ingest(send)).toBe(401);
    nowMs += REVOCATION_MS + 1;
    expect(await ingest(elsewhere)).toBe(401);
  });

  it("carry a body that arrives in many parts", async () => {
    const { send } = await server.addKey("large", "agent");
    const body = request([span({ note: "a".repeat(500_000) })]);
    for (const path of ["/v1/traces", "import"])
      expect((await send("POST", path, body)).status).toBe(200);
  });

  it("the SDK says why its key is refused, and delivers the handoff once it has a good one", async () => {
    const stateDir = await mkdtemp(join(tmpdir(), "belay-test-"));
    onTestFinished(() => rm(stateDir, { recursive: true }));
    const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
    const run = () => Promise.reject(new Response(null, { status: 500 }));
    const credit = defineTool({ name: "credit", effect: "write", handoffQueue: "billing", run });
    const start = (apiKey) =>
      startTracing({ serviceName: "shop", url: server.url, apiKey, onDrop() {} });
    configureWrites({ stateDir });

    const refused = start((await server.addKey("sdk", "read")).key);
    const { handoffId } = await credit.call({ invoice: 7 });
    await refused.shutdown();
    expect(warn.mock.calls).toEqual([[expect.stringMatching(/not a read key\. Tools still run/)]]);

    const accepted = start((await server.addKey("sdk", "agent")).key);
    onTestFinished(() => accepted.shutdown());
    const handoffs = async () => {
      await accepted.flush();
      return (await admin.send("GET", "handoffs?project=sdk")).body.handoffs;
    };
    await expect.poll(handoffs, { timeout: 20_000 }).toMatchObject([{ id: handoffId }]);
  });
});
