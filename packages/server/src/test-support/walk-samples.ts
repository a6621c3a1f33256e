/** Two projects with real data, and a valid request to each route. */
import { defineTool } from "@belay/sdk";
import { Attr } from "@belay/sdk/conventions";
import { request, span } from "../../../ingest/src/test-support/otlp.ts";
import { queued, unknown } from "../../../store/src/test-support/journal.ts";
import { call, run } from "../../../store/src/test-support/spans.ts";
import { PASSWORD, type startTeamServer } from "./clients.ts";

type Server = Awaited<ReturnType<typeof startTeamServer>>;
type Ids = Awaited<ReturnType<typeof fillProject>>;

const WEEK = "2026-W10";
const RANGE = "from=2026-03-02&to=2026-03-09";

const objective = (name: string) => ({ kind: "tool", name, metric: "fallback_rate", target: 0.1 });
// No notifier runs, so nothing is sent to it.
const destination = (name: string) => ({
  kind: "webhook",
  name,
  alerts: true,
  url: `http://localhost/${name}`,
});
const journal = (...put: object[]) => ({ version: 1, nowMs: Date.now(), put });

function policy(name: string) {
  const { policy } = defineTool({ name, effect: "read", run: () => 1 });
  return { formatVersion: 1, name, version: "1", description: "", policy };
}

/** Every name in the project holds `mark`, so an answer that has the mark has the project's data. */
export async function fillProject(server: Server, project: string, mark: string, digit: string) {
  const send = async (method: string, path: string, body?: object) => {
    const answer = await server.owner(method, path, body, { "x-belay-project": project });
    if (answer.status !== 200) throw new Error(`${method} ${path}: ${answer.text}`);
    return answer.body;
  };
  const [trace, other, hash] = [digit.repeat(32), digit.padEnd(32, "f"), digit.repeat(16)];
  const spans = [
    span(run(mark), { traceId: trace }),
    span(call(mark, "failed"), {
      traceId: trace,
      spanId: hash,
      status: { code: 2, message: mark },
    }),
    span(run(mark, { [Attr.sessionId]: mark }), { traceId: other }),
  ];
  await send("POST", "/v1/traces", request(spans));
  const handoff = unknown({ tool: mark, brief: { queue: mark, arguments: "{}", history: [] } });
  await send("POST", "journal", journal(handoff, queued({ tool: mark })));
  await send("PUT", `policies/${hash}`, policy(mark));
  const item = { title: mark, owner: mark };
  return {
    ...{ mark, trace, hash, handoff },
    objective: (await send("POST", "objectives", objective(mark))).id,
    destination: (await send("POST", "destinations", destination(mark))).id,
    action: (await send("POST", `review/${WEEK}/actions`, item)).id,
    key: (await server.addKey(project, "read")).id,
    user: (await send("POST", "users", { email: `${mark}@example.com`, role: "viewer" })).id,
  };
}

/** The route's path, with the ids of the project's own things. */
export function pathTo(route: string, ids: Ids): string {
  const [method, pattern = ""] = route.split(" ");
  const idOf: Record<string, string> = {
    traces: ids.trace,
    sessions: ids.mark,
    handoffs: ids.handoff.id,
    objectives: ids.objective,
    destinations: ids.destination,
    actions: ids.action,
    keys: ids.key,
    users: ids.user,
    policies: ids.hash,
    review: WEEK,
    tools: ids.mark,
    agents: ids.mark,
  };
  const path = pattern.replace(/(\w+)\/:\w+/g, (_, noun) => `${noun}/${idOf[noun]}`);
  return `${path.replace("*", "anything")}?${method === "GET" ? RANGE : ""}`;
}

/** A body for each route that is not a read, in an order in which all of them succeed. */
export function writesTo(ids: Ids): Record<string, object | undefined> {
  const otlp = request([span({}, { traceId: ids.trace })]);
  return {
    "POST /v1/traces": otlp,
    "POST /api/v1/import": otlp,
    "POST /api/v1/journal": journal({ ...ids.handoff, resolution: "happened" }, unknown()),
    "PUT /api/v1/policies/:hash": policy(ids.mark),
    "POST /api/v1/traces/:id/feedback": { success: true },
    "POST /api/v1/handoffs/:id/claim": {},
    "POST /api/v1/handoffs/:id/unclaim": {},
    "POST /api/v1/handoffs/:id/notes": { note: "Called the bank." },
    "POST /api/v1/handoffs/:id/resolve": { resolution: "happened" },
    "POST /api/v1/review/:week/notes": { text: "A quiet week.", revision: 0 },
    "POST /api/v1/review/:week/actions": { title: "Add a cache", owner: "platform" },
    "POST /api/v1/review/:week/actions/:id": { closed: true },
    "POST /api/v1/review/:week/finalise": {},
    "POST /api/v1/review/:week/reopen": {},
    "POST /api/v1/objectives": objective("stock"),
    "DELETE /api/v1/objectives/:id": undefined,
    "POST /api/v1/destinations": destination("alerts"),
    "POST /api/v1/destinations/:id/test": undefined,
    "DELETE /api/v1/destinations/:id": undefined,
    "PATCH /api/v1/settings": { timeZone: "Europe/Oslo" },
    "POST /api/v1/projects": { name: "another" },
    "POST /api/v1/keys": { name: "another", scope: "agent" },
    "DELETE /api/v1/keys/:id": undefined,
    "POST /api/v1/users": { email: "another@example.com", role: "admin" },
    "PATCH /api/v1/users/:id": { role: "admin" },
    "DELETE /api/v1/users/:id": undefined,
    "DELETE /api/v1/traces/:id": undefined,
    "DELETE /api/v1/sessions/:id": undefined,
    "POST /api/v1/rebuild": undefined,
    "POST /api/v1/logout": undefined,
    "POST /api/v1/me/password": { currentPassword: PASSWORD, password: `${PASSWORD}, changed` },
  };
}
