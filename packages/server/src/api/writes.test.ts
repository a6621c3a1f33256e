import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { configureWrites, defineTool, sendFeedback } from "@belay/sdk";
import { startTracing } from "@belay/sdk/node";
import { Validator } from "@seriousme/openapi-schema-validator";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { asJson, request, span } from "../../../ingest/src/test-support/otlp.ts";
import { CLAIM, inFlight, queued, unknown } from "../../../store/src/test-support/journal.ts";
import { openRequest, startTestServer } from "../test-support/test-server.ts";
import { apiRoutes } from "./api-routes.ts";
import { handoffDetail, handoffPage, handoffQueues, retryPage } from "./schemas/handoffs.ts";
import { journalReply } from "./schemas/journal.ts";
import { contracts } from "./schemas/policies.ts";
import { traceDetail } from "./schemas/traces.ts";

const JSON_TYPE = { "content-type": "application/json" };

let server;
beforeAll(async () => {
  server = await startTestServer();
});
afterAll(() => server.stop());

async function send(path, body, { method = "POST", headers = {} } = {}) {
  const response = await fetch(`${server.url}/api/v1/${path}`, {
    method,
    headers: { ...JSON_TYPE, ...headers },
    body: typeof body === "string" ? body : JSON.stringify(body),
  });
  return { status: response.status, ...(await response.json()) };
}

const wire = (parts) => ({ version: 1, nowMs: Date.now(), ...parts });

describe("with the SDK", () => {
  let tracing;
  let stateDir;
  beforeAll(async () => {
    stateDir = await mkdtemp(join(tmpdir(), "belay-test-"));
    tracing = startTracing({ serviceName: "shop", url: server.url, project: "sdk" });
    configureWrites({ stateDir });
  });
  afterAll(async () => {
    await tracing.shutdown();
    await rm(stateDir, { recursive: true });
  });

  it("a write is held from its handoff until a person says that it did not happen", async () => {
    let sent = 0;
    const credit = defineTool({
      name: "credit",
      effect: "write",
      handoffQueue: "billing",
      run() {
        if (++sent === 1) throw new Response(null, { status: 500 });
        return "credited";
      },
    });
    const { handoffId, traceId } = await credit.call({ invoice: 7 });
    sendFeedback({ traceId, success: false, comment: "Still waiting." });
    expect((await credit.call({ invoice: 7 })).status).toBe("unknown");
    await tracing.flush();

    expect(
      handoffPage.parse(await server.read("handoffs?project=sdk&state=open")).handoffs,
    ).toMatchObject([
      { id: handoffId, traceId, tool: "credit", arguments: { invoice: 7 }, outcomeKnown: false },
    ]);
    expect(traceDetail.parse(await server.read(`traces/${traceId}?project=sdk`))).toMatchObject({
      success: false,
      feedback: [{ comment: "Still waiting." }],
    });
    await send(`handoffs/${handoffId}/resolve?project=sdk`, {
      actor: "billing",
      resolution: "not_happened",
    });
    // On a busy machine the server may miss the SDK's deadline, and the write then stays held.
    const again = async () => (await credit.call({ invoice: 7 })).status;
    await expect.poll(again, { timeout: 20_000 }).toBe("ok");
    expect(sent).toBe(2);
  });

  it("the contracts are each version's latest policy, and the tools that have none", async () => {
    const call = async (version, more) => {
      await defineTool({ name: "stock", version, effect: "read", run: () => 1, ...more }).call({});
      await tracing.flush();
    };
    await call("9");
    await call("10");
    await call("10", { timeoutMs: 500, onFailure: { timeout: "retry_once", error: "report_gap" } });
    const foreign = ["weather", "stock"].map((name, at) =>
      span(
        { "gen_ai.operation.name": "execute_tool", "gen_ai.tool.name": name },
        { traceId: String(at + 1).repeat(32) },
      ),
    );
    await server.post(asJson(request(foreign)), { "x-belay-project": "sdk" });
    const stock = async () =>
      (await server.read("contracts?project=sdk")).contracts.filter(({ name }) => name === "stock");

    const { toolsWithoutPolicy } = contracts.parse(await server.read("contracts?project=sdk"));
    expect(toolsWithoutPolicy).toEqual([{ name: "weather", version: "" }]);
    const [latest, old] = await stock();
    expect([latest, old]).toMatchObject([
      {
        version: "10",
        decided: true,
        decisions: [{ situation: "timeout", stated: "retry_once" }, {}],
      },
      { version: "9", decided: false, decisions: [{ stated: null, action: "report_gap" }, {}] },
    ]);

    const path = `policies/${latest.hash}?project=sdk`;
    const document = await server.read(path);
    expect(document.policy.strategies[0].timeoutMs).toBe(500);
    const put = async (changes) =>
      (await send(path, { ...document, ...changes }, { method: "PUT" })).status;
    expect([
      await put({}),
      await put({ description: "other" }),
      await put({ formatVersion: 2 }),
    ]).toEqual([200, 409, 400]);
    expect(await stock()).toHaveLength(2);
  });
});

it("takes a client's good entries and names the bad", async () => {
  const [good, bad] = [queued(), inFlight({ deadlineMs: undefined })];
  const reply = journalReply.parse(await send("journal", wire({ put: [bad, good] })));
  expect(reply.entries).toMatchObject([{ id: good.id }]);
  expect(reply.refused).toEqual([
    { id: bad.id, message: expect.stringContaining('"deadlineMs" is required') },
  ]);
  expect(retryPage.parse(await server.read("retries")).retries).toMatchObject([{ id: good.id }]);
  expect(handoffQueues.parse(await server.read("queues")).queuedRetries).toBe(1);
  expect((await send("journal", wire({ claim: CLAIM }))).claimed.exactArguments).toBe(
    good.exactArguments,
  );
});

it("lets people act on a handoff, and answers 409 to the one who comes second", async () => {
  const entry = unknown();
  await send("journal", wire({ put: [entry] }));
  const act = (action, body) =>
    send(`handoffs/${entry.id.toUpperCase()}/${action}`, { actor: " day shift ", ...body });
  expect(await act("claim")).toMatchObject({ state: "claimed", claimedBy: "day shift" });
  expect(await act("unclaim")).toMatchObject({ state: "open" });
  await act("notes", { note: "Asked the bank." });
  await act("resolve", { resolution: "happened", note: "" });
  expect(await act("resolve", { actor: "night shift", resolution: "dismissed" })).toEqual({
    status: 409,
    error: {
      code: "conflict",
      message: 'day shift has already resolved this handoff as "it happened".',
    },
  });
  expect(handoffDetail.parse(await server.read(`handoffs/${entry.id}`)).history).toHaveLength(5);
});

const { id } = inFlight();
const FEEDBACK = `traces/${"a".repeat(32)}/feedback`;

it.each([
  ["journal", wire({ version: 2 }), 400, '"version" is 2, and this Belay reads version 1. Upgrade'],
  ["journal", wire({ begin: inFlight({ key: "k".repeat(256) }) }), 400, '"begin.key"'],
  ["journal", wire({ begin: unknown() }), 400, '"begin" must be in flight'],
  ["journal", wire({ put: Array(21).fill({ id }) }), 400, '"put"'],
  ["journal", wire({ nowMs: 1e300 }), 400, '"nowMs"'],
  ["journal", "{", 400, "not valid JSON"],
  ["journal", "[]", 400, '"body"'],
  [`handoffs/${id}/claim`, { actor: " " }, 400, '"actor" must not be blank'],
  [
    `handoffs/${id}/resolve`,
    { actor: "a", resolution: "done" },
    400,
    "one of happened, not_happened",
  ],
  [`handoffs/${id}/claim`, { actor: "a" }, 404, "has no handoff"],
  ["handoffs/7/claim", { actor: "a" }, 400, '"id" must be a UUID'],
  [FEEDBACK, { success: "yes" }, 400, '"success" must be true or false'],
  [FEEDBACK, { success: true, at: "0000-01-01" }, 400, '"at"'],
  ["handoffs", {}, 405, "takes GET, HEAD, not POST"],
  ["nothing", {}, 404, "nothing at this path"],
])("refuses bad input to %s, case %#", async (path, body, status, message) => {
  expect(await send(path, body)).toMatchObject({
    status,
    error: { message: expect.stringContaining(message) },
  });
});

it.each([
  [{ "x-belay-project": "a/b" }, 400],
  [{ "x-belay-project": "other" }, 400],
  [{ "content-type": "text/plain" }, 415],
  [{ origin: "https://example.com" }, 403],
])("refuses a write with %j", async (headers, status) => {
  expect(await send(`${FEEDBACK}?project=shop`, { success: true }, { headers })).toMatchObject({
    status,
  });
});

it("refuses a body past its limit before it ends", async () => {
  const { outgoing, answer } = openRequest(`${server.url}/api/v1/${FEEDBACK}`, "POST", JSON_TYPE);
  outgoing.write(" ".repeat(2 ** 20 + 1));
  expect((await answer).status).toBe(413);
  outgoing.destroy();
});

it("describes every route in its OpenAPI document", async () => {
  const { paths, components } = await server.read("openapi.json");
  const described = Object.entries(paths).flatMap(([path, methods]) =>
    Object.keys(methods).map(
      (method) => `${method.toUpperCase()} ${path.replace(/\{(\w+)\}/g, ":$1")}`,
    ),
  );
  const served = apiRoutes(server.store)
    .routes.filter(({ method }) => method !== "ALL")
    .map(({ method, path }) => `${method} ${path}`);
  expect(new Set([...described, "GET /health", "GET /v1/openapi.json"])).toEqual(new Set(served));
  expect(paths["/v1/traces"].get.parameters.filter(({ required }) => required)).toEqual([]);
  expect(components.schemas.JournalEntry.required).toContain("key");
});

it("serves a document that the OpenAPI 3.1 schema accepts, and whose references resolve", async () => {
  const validator = new Validator();
  expect(await validator.validate(await server.read("openapi.json"))).toEqual({ valid: true });
  expect(validator.version).toBe("3.1");
});

it("answers 503 while the database is down", async () => {
  await server.closeStore();
  const replies = await Promise.all([
    send("journal", wire({ begin: inFlight() })),
    send("journal", wire({ claim: CLAIM })),
    send(`handoffs/${id}/claim`, { actor: "a" }),
    send(FEEDBACK, { success: true }),
  ]);
  expect(replies.map(({ status }) => status)).toEqual([503, 503, 503, 503]);
});
