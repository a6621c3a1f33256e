import { encodeRequest } from "@belay/ingest";
import { Attr } from "@belay/sdk/conventions";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { run, spansOf, traceIdOf } from "../../../store/src/test-support/spans.ts";
import { startTestServer } from "../test-support/test-server.ts";

let server;
beforeAll(async () => {
  server = await startTestServer();
});
afterAll(() => server.stop());

async function ask(method, path, body) {
  const headers = { "content-type": "application/json" };
  const url = `${server.url}/api/v1/${path}`;
  const response = await fetch(url, { method, headers, body: JSON.stringify(body) });
  return { status: response.status, ...(await response.json()) };
}

test.each([
  [{ traceRetentionDays: 0 }, "whole number of days from 1"],
  [{ traceRetentionDays: 1.5 }, "whole number of days from 1"],
  [{ rollupRetentionDays: 9 }, "traces would be kept for ever and charts for 9 days"],
  [{ tracesFrom: null }, "tracesFrom"],
])("the settings %j are refused with the cause", async (changes, cause) => {
  expect(await ask("PATCH", "settings?project=bad", changes)).toMatchObject({
    status: 400,
    error: { message: expect.stringContaining(cause) },
  });
});

test("an expired span is refused in a partial success", async () => {
  await ask("PATCH", "settings?project=brief", { traceRetentionDays: 1 });
  const response = await server.post(encodeRequest(spansOf({ id: 1 })), {
    "content-type": "application/x-protobuf",
    "x-belay-project": "brief",
  });
  expect(response.status).toBe(200);
  expect(await response.text()).toMatch(/1 span refused: .*retention/);
});

test("a trace and a session are deleted once, and a rebuild is followed to its end", async () => {
  const sessionId = "a/b c?é";
  const inSessions = [sessionId, ".."].map((id, at) => ({
    trace: 3 + at,
    id: 1,
    attributes: run("buyer", { [Attr.sessionId]: id }),
  }));
  await server.store.writeSpans("default", spansOf({ id: 1 }, { trace: 2, id: 1 }, ...inSessions));

  const sessions = [`sessions/${encodeURIComponent(sessionId)}`, "sessions/~.."];
  for (const path of [`traces/${traceIdOf(1)}`, ...sessions]) {
    expect(await ask("DELETE", path)).toMatchObject({ status: 200, traces: 1, spans: 1 });
    expect(await ask("DELETE", path)).toMatchObject({ status: 404 });
  }

  expect(await ask("POST", "rebuild?project=none")).toMatchObject({ status: 404 });
  expect(await ask("POST", "rebuild")).toMatchObject({ rebuild: { totalTraces: 1 } });
  const done = { rebuild: { state: "done", traces: 1, repairedRollups: 0, failure: null } };
  await vi.waitFor(async () => expect(await server.read("rebuild")).toMatchObject(done), {
    timeout: 60_000,
  });
  expect(await server.read("summary")).toMatchObject({ traces: 1, spans: 1 });
});
