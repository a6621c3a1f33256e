/** Does, through the SDK and the API, all that agents and a team can leave in a database. */
import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { weekAt } from "@belay/insights";
import { Notifier } from "@belay/server";
import { largeSpan, toolSpan } from "../test-support/otlp.js";
import { runAgentScript } from "../test-support/run-agent.js";

const DAY_MS = 86_400_000;
const TIME_ZONE = "Asia/Kathmandu";
const RESOLUTIONS = ["happened", "not_happened", "dismissed"];

export async function fill(belay, stateDir) {
  const { ask, store, url } = belay;
  const access = await addAccess(belay);
  const retention = { traceRetentionDays: 90, rollupRetentionDays: 400 };
  await ask("PATCH", "settings", { timeZone: TIME_ZONE, ...retention });
  const receiver = await addDestinations(belay);

  const env = { BELAY_URL: url, BELAY_API_KEY: access.agentKey, BELAY_STATE_DIR: stateDir };
  await runAgentScript(join(import.meta.dirname, "history-agent.js"), env);
  const writes = await runAgentScript(
    join(import.meta.dirname, "writing-agent.js"),
    env,
    RESOLUTIONS,
  );
  await ask("POST", "import", largeSpan(Date.now() - DAY_MS));
  await workHandoffs(belay, writes);
  const weeks = await holdMeetings(belay);

  const objective = { kind: "tool", name: "get_price", metric: "success" };
  await ask("POST", "objectives", { ...objective, target: 0.99 });
  await ask("POST", "objectives", {
    ...objective,
    metric: "latency",
    target: 0.5,
    thresholdMs: 9000,
  });
  const removed = await ask("POST", "objectives", { ...objective, target: 0.98 });
  // A little ahead, so that the handoffs are overdue.
  const notifier = new Notifier(store, { publicUrl: url, now: () => Date.now() + 61_000 });
  await notifier.watch();
  await ask("DELETE", `objectives/${removed.id}`);
  await notifier.deliver();
  receiver.close();

  await fillArchive(belay);
  return { access, writes, weeks };
}

/** A second project, whose oldest traces, and some of their sums, have expired. */
async function fillArchive({ ask, store }) {
  for (const [index, days] of [1, 2, 3, 50, 500].entries()) {
    const span = toolSpan(Date.now() - days * DAY_MS, 1, String(index + 1).repeat(32));
    await ask("POST", "import?project=archive", span);
  }
  await ask("PATCH", "settings?project=archive", {
    traceRetentionDays: 30,
    rollupRetentionDays: 60,
  });
  await store.enforceRetention();
}

/** Nobody is an admin yet, so that there is a setup token too. */
async function addAccess({ ask, request, store }) {
  const addKey = (name, scope) => ask("POST", "keys", { name, scope });
  const user = { email: "operator@example.com", password: "only for this fixture" };
  const [agent, read] = [await addKey("checkout", "agent"), await addKey("reports", "read")];
  const revoked = await addKey("lost", "read");
  await ask("DELETE", `keys/${revoked.id}`);
  await ask("POST", "users", { ...user, role: "operator" });
  await ask("POST", "users", { email: "viewer@example.com", role: "viewer" });
  const login = await request("POST", "login", user, {});
  await request("POST", "login", { email: "viewer@example.com", password: user.password }, {});
  return {
    user,
    cookie: login.headers.getSetCookie()[0].split(";")[0],
    setupToken: await store.issueSetupToken(),
    agentKey: agent.key,
    readKey: read.key,
    revokedKey: revoked.key,
  };
}

/** The webhook is busy, so its messages stay in the database. */
async function addDestinations({ ask }) {
  const receiver = createServer(({ url }, response) => {
    response.writeHead(url === "/slack" ? 200 : 503, { "retry-after": "86400" }).end();
  });
  await once(receiver.listen(0, "127.0.0.1"), "listening");
  const add = (kind, subscriptions) => {
    const url = `http://127.0.0.1:${receiver.address().port}/${kind}`;
    return ask("POST", "destinations", { kind, name: `The ${kind}`, url, ...subscriptions });
  };
  await add("slack", { alerts: true, review: true });
  await add("webhook", {
    alerts: true,
    handoffs: { queues: ["billing"] },
    overdue: { queues: [], afterMinutes: 1 },
  });
  return receiver;
}

async function workHandoffs({ ask }, writes) {
  const act = (order, action, body) =>
    ask("POST", `handoffs/${writes[order].handoffId}/${action}`, { actor: "Ada", ...body });
  await act("unknown", "claim");
  await act("unknown", "notes", { note: "Asked the bank." });
  for (const resolution of RESOLUTIONS)
    await act(resolution, "resolve", { resolution, note: "The bank has answered." });
}

/** Last week is finalised twice, and one of its action items goes on into this week. */
async function holdMeetings({ ask }) {
  const current = weekAt(Date.now(), TIME_ZONE);
  const last = weekAt(current.from - 1, TIME_ZONE);
  const act = (action, body) =>
    ask("POST", `review/${last.week}/${action}`, { actor: "Ada", ...body });
  await act("notes", { text: "The API fails more often.", revision: 0 });
  await act("finalise");
  await act("reopen");
  const watch = { name: "get_price", metric: "fallback_rate" };
  await act("actions", { title: "Mend the API", owner: "platform", watch });
  const { id } = await act("actions", { title: "Tell support", owner: "Ada" });
  await act(`actions/${id}`, { closed: true });
  await act("finalise");
  return { last: last.week, current: current.week };
}
