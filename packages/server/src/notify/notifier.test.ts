import { openStore } from "@belay/store";
import { Webhook } from "standardwebhooks";
import { afterAll, afterEach, beforeAll, beforeEach, expect, it, vi } from "vitest";
import { unknown } from "../../../store/src/test-support/journal.ts";
import {
  call,
  DAY,
  HOUR,
  MINUTE,
  run,
  spansOf,
  T0,
} from "../../../store/src/test-support/spans.ts";
import { createTestLocation } from "../../../store/src/test-support/test-database.ts";
import { startServer } from "../start-server.ts";
import { startReceiver } from "../test-support/receiver.ts";
import { Notifier } from "./notifier.ts";

const SUCCESS = { kind: "tool", name: "stock", metric: "success", target: 0.99 };
let database, stores, server, notifiers, project;
let [tests, traces] = [0, 0];

beforeAll(async () => {
  database = await createTestLocation();
  const { location } = database;
  // The embedded database has room for one store, which the two notifiers then share.
  stores = [await openStore(location)];
  if ("url" in location) stores.push(await openStore(location));
  server = await startServer({ store: stores[0], host: "127.0.0.1", port: 0 });
});
afterAll(async () => {
  await server.close();
  for (const store of stores) await store.close();
  await database.remove();
});
beforeEach(() => {
  project = `project-${++tests}`;
  vi.useFakeTimers({ toFake: ["Date"], now: T0 });
  const options = { publicUrl: "https://belay.example", now: () => Date.now() };
  notifiers = [stores[0], stores.at(-1)].map((store) => new Notifier(store, options));
});
afterEach(async () => {
  for (const { id } of await destinations()) await api("DELETE", `destinations/${id}`);
  for (const { id } of (await api("GET", "objectives")).objectives)
    await api("DELETE", `objectives/${id}`);
  vi.useRealTimers();
});

async function api(method, path, body) {
  const headers = { "content-type": "application/json" };
  const url = `${server.url}/api/v1/${path}?project=${project}`;
  return (await fetch(url, { method, headers, body: JSON.stringify(body) })).json();
}

const destinations = async () => (await api("GET", "destinations")).destinations;

async function subscribe(topics, ...answers) {
  const receiver = await startReceiver(...answers);
  const body = { kind: "webhook", name: "Pager", url: receiver.url, ...topics };
  return { ...receiver, ...(await api("POST", "destinations", body)) };
}

/** Two servers do their rounds at once, `ms` later. */
async function after(ms) {
  vi.setSystemTime(Date.now() + ms);
  await Promise.all(notifiers.map((notifier) => notifier.watch()));
  await Promise.all(notifiers.map((notifier) => notifier.deliver()));
}

function record(count, attributes, { agoMs = 0, ms = 10 } = {}) {
  const at = Date.now() - T0 - agoMs;
  const specs = Array.from({ length: count }, () => ({
    trace: ++traces,
    id: 1,
    at,
    ms,
    attributes,
  }));
  return stores[0].writeSpans(project, spansOf(...specs));
}

async function handOff(queue, tool = "refund") {
  const entry = unknown({ tool, brief: { queue, arguments: '{"card":"private"}', history: [] } });
  await stores[0].exchangeJournal(project, { nowMs: Date.now(), put: [entry] });
  return entry.id;
}

const status = (code, headers) => (response) => response.writeHead(code, headers).end();

it("sends one signed alert and one recovery, and neither to a destination added between", async () => {
  const pager = await subscribe({ alerts: true });
  await api("POST", "objectives", SUCCESS);
  await record(20, call("stock", "failed"));
  await after(MINUTE);
  await after(MINUTE);
  const late = await subscribe({ alerts: true });
  await after(HOUR);
  expect(pager.types()).toEqual(["alert.fired"]);

  await record(20, call("stock"));
  await after(MINUTE);
  await after(MINUTE);
  const [fired, resolved] = pager.requests.map(({ json }) => json);
  const { body, headers } = pager.requests[1];
  expect(new Webhook(pager.secret).verify(body, headers)).toEqual(resolved);
  expect([pager.types(), late.types()]).toEqual([["alert.fired", "alert.resolved"], []]);
  expect(fired.data.text).toMatch(/20 of 20 calls failed/);
  expect(fired.data.url).toMatch(/^https:\/\/belay.example\/tools\/stock\?project=/);
  expect(resolved.data.alert).toMatchObject({ id: fired.data.alert.id, ending: "recovered" });
});

it("closes the alert of an objective that is removed", async () => {
  const pager = await subscribe({ alerts: true });
  const { id } = await api("POST", "objectives", SUCCESS);
  await record(5, call("stock", "unknown"));
  await after(0);
  await api("DELETE", `objectives/${id}`);
  await after(0);
  expect(pager.requests.map(({ json }) => json.data.alert.ending)).toEqual([null, "removed"]);
});

it("measures each metric of a tool and of an agent", async () => {
  const ofAgent = { "gen_ai.agent.name": "shopper" };
  await record(6, call("stock", "ok", { ...ofAgent, "belay.completeness": 1 }));
  await record(
    2,
    call("stock", "partial", {
      ...ofAgent,
      "belay.completeness": 0.5,
      "belay.fallback.activated": true,
    }),
    { ms: 110 },
  );
  await record(2, call("stock", "failed", { ...ofAgent, "belay.completeness": 0 }), { ms: 100 });
  await record(2, call("stock", "invalid", ofAgent));
  await record(2, run("shopper"));
  await record(
    1,
    run("shopper", { "belay.run.outcome": "completed", "belay.run.success": false }),
    { ms: 500 },
  );
  await record(1, run("shopper", { "belay.run.outcome": "budget_exceeded" }));
  for (const [kind, name] of [
    ["tool", "stock"],
    ["agent", "shopper"],
  ]) {
    for (const metric of ["success", "fallback_rate", "completeness", "latency"]) {
      const thresholdMs = metric === "latency" ? 100 : null;
      await api("POST", "objectives", { kind, name, metric, target: 0.5, thresholdMs });
    }
  }
  const { objectives } = await api("GET", "objectives");
  expect(
    Object.fromEntries(objectives.map((o) => [`${o.kind} ${o.metric}`, o.attainment.toFixed(2)])),
  ).toEqual({
    "tool success": "0.80",
    "tool fallback_rate": "0.17",
    "tool completeness": "0.70",
    "tool latency": "0.83",
    "agent success": "0.50",
    "agent fallback_rate": "0.17",
    "agent completeness": "0.70",
    "agent latency": "0.75",
  });
});

it("tells of an agent that goes silent, and of its return", async () => {
  const pager = await subscribe({ alerts: true });
  for (let minute = 0; minute < 45; minute += 5)
    await record(3, run("shopper"), { agoMs: 7 * DAY - minute * MINUTE });
  for (let round = 0; round < 9; round++) await after(5 * MINUTE);
  await record(1, run("shopper"));
  await after(MINUTE);
  expect(pager.requests.map(({ json }) => json.data.title)).toEqual([
    "Alert: No traffic from shopper",
    "Recovered: No traffic from shopper",
  ]);
});

it("tells once of new and of overdue handoffs in its queues, with no backlog", async () => {
  await handOff("payments", "old");
  await after(2 * HOUR);
  const queues = ["payments"];
  const pager = await subscribe({ handoffs: { queues }, overdue: { queues, afterMinutes: 60 } });
  await handOff("support");
  await handOff("payments");
  const done = await handOff("payments", "charge");
  await api("POST", `handoffs/${done}/resolve`, { actor: "Ana", resolution: "happened" });
  await after(59 * MINUTE);
  expect(pager.requests).toHaveLength(2);
  await after(MINUTE);
  await after(HOUR);
  expect(pager.requests.map(({ json }) => json.data.title)).toEqual([
    "New handoff in payments: refund",
    "New handoff in payments: charge",
    "Overdue handoff in payments: refund",
  ]);
  expect(JSON.stringify(pager.requests)).not.toContain("private");
});

it("sends the review once, when the week ends in the project's zone", async () => {
  await api("PATCH", "settings", { timeZone: "Asia/Kolkata" });
  const slack = await subscribe({ kind: "slack", review: true });
  await after(Date.parse("2026-03-08T23:59+05:30") - T0);
  expect(slack.requests).toEqual([]);
  await after(6 * MINUTE);
  await api("PATCH", "settings", { timeZone: "UTC" });
  await after(DAY);
  expect(slack.requests.map(({ json }) => json.text)).toEqual(["Reliability review for 2026-W10"]);
  expect(slack.secret).toBeNull();
});

it("retries in order under one id, honours Retry-After, and follows no redirect", async () => {
  const pager = await subscribe(
    { handoffs: {} },
    status(307, { location: "/elsewhere" }),
    status(429, { "retry-after": "120" }),
  );
  await handOff("first");
  await handOff("second");
  const sent = [];
  for (const ms of [0, 4000, 1000, 119_000, 1000]) {
    await after(ms);
    sent.push(pager.requests.length);
  }
  expect(sent).toEqual([1, 1, 2, 2, 4]);
  expect(pager.requests.map(({ json }) => json.data.handoff.queue)).toEqual([
    "first",
    "first",
    "first",
    "second",
  ]);
  expect(new Set(pager.requests.map(({ headers }) => headers["webhook-id"])).size).toBe(2);
  expect(pager.requests.map(({ path }) => path)).not.toContain("/elsewhere");
});

it("gives up a refused message at once, and any other after a day", async () => {
  const pager = await subscribe({ handoffs: {} }, status(400), status(500), status(500));
  await handOff("refused");
  await handOff("unlucky");
  await after(0);
  expect(await destinations()).toMatchObject([{ waiting: 1 }]);
  await after(DAY);
  const lastDelivery = { error: "It answered 500. The message was given up." };
  expect(await destinations()).toMatchObject([{ waiting: 0, lastDelivery }]);
  expect(pager.requests).toHaveLength(3);
});

it("shows that a test timed out, and neither the URL's path nor the secret", async () => {
  const pager = await subscribe({ alerts: true }, () => {});
  await api("POST", `destinations/${pager.id}/test`);
  await new Notifier(stores[0], { publicUrl: "", timeoutMs: 50 }).deliver();
  const listed = await destinations();
  expect(listed[0].lastDelivery.error).toBe("It did not answer within 0.05 s.");
  expect(JSON.stringify(listed)).not.toMatch(/s3cret|whsec/);
});

it("takes over from a server that died while sending", async () => {
  const pager = await subscribe({ handoffs: {} });
  await handOff("payments");
  await stores[0].claimDeliveries({ nowMs: T0, untilMs: T0 + MINUTE });
  await after(MINUTE - 1);
  expect(pager.requests).toEqual([]);
  await after(1);
  expect(pager.types()).toEqual(["handoff.opened"]);
});

it("sends only tests from the demo", async () => {
  project = "demo";
  const pager = await subscribe({
    alerts: true,
    review: true,
    handoffs: {},
    overdue: { afterMinutes: 1 },
  });
  await api("POST", "objectives", SUCCESS);
  await record(20, call("stock", "failed"));
  await handOff("payments");
  await after(0);
  await api("POST", `destinations/${pager.id}/test`);
  await after(8 * DAY);
  expect([pager.types(), await api("GET", "alerts")]).toEqual([["test"], { alerts: [] }]);
});

it.each([
  ["objectives", { ...SUCCESS, target: 99 }, /"target" must be a share/],
  ["objectives", { ...SUCCESS, metric: "latency" }, /"thresholdMs" must be given/],
  ["destinations", { kind: "slack", name: "a", url: "hooks.example", alerts: true }, /"url" must/],
  ["destinations", { kind: "slack", name: "a", url: "https://hooks.example" }, /must subscribe/],
])("names the fault in bad %s", async (path, body, message) => {
  expect((await api("POST", path, body)).error.message).toMatch(message);
});
