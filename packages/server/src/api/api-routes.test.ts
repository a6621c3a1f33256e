import { afterAll, beforeAll, expect, it } from "vitest";
import { asJson, hexId, request, START_NS, span } from "../../../ingest/src/test-support/otlp.ts";
import { startTestServer } from "../test-support/test-server.ts";

const DAY_NS = 86_400_000_000_000n;

/** A trace of one call, on the given day of March 2026 counted from the 4th. */
function call(day, tool, status) {
  const start = START_NS + BigInt(day) * DAY_NS;
  return span(
    { "gen_ai.operation.name": "execute_tool", "gen_ai.tool.name": tool },
    {
      traceId: hexId(0xa0 + day, 32),
      startTimeUnixNano: String(start),
      endTimeUnixNano: String(start + 250_000_000n),
      status,
    },
  );
}

let server;
beforeAll(async () => {
  server = await startTestServer();
  const calls = [call(0, "stock"), call(1, "stock", { code: 2 }), call(2, "prices")];
  await server.post(asJson(request(calls)));
});
afterAll(() => server.stop());

const idsOf = ({ traces }) => traces.map(({ traceId }) => traceId.slice(-2));

it("is healthy", async () => {
  expect((await fetch(`${server.url}/api/health`)).status).toBe(200);
});

it("covers all time in the default project, unless told otherwise", async () => {
  expect(await server.read("summary")).toMatchObject({ traces: 3, toolCalls: 3, errorSpans: 1 });
  expect(await server.read("summary?project=&from=&agent=")).toMatchObject({ traces: 3 });
  expect(await server.read("summary?project=other")).toMatchObject({ traces: 0 });
  expect(await server.read("projects")).toMatchObject({ projects: [{ name: "default" }] });
});

it.each([
  ["from=2026-03-05", 2],
  ["from=2026-03-05T06:06:00+01:00&to=2026-03-06T05:06Z", 1],
  ["from=0000-01-01&to=9999-12-31T23:59:59Z", 3],
])("takes the range %s", async (range, traces) => {
  expect(await server.read(`summary?${range}`)).toMatchObject({ traces });
  expect((await server.read(`traces?${range}`)).traces).toHaveLength(traces);
  expect((await server.read(`timeline?${range}`)).total.calls).toBe(traces);
});

it("lists the tools", async () => {
  expect((await server.read("tools")).tools).toMatchObject([
    { name: "stock", calls: 2, outcomes: { ok: 1, failed: 1 }, meanCompleteness: null },
    { name: "prices", calls: 1 },
  ]);
});

it.each([
  ["", 3],
  ["tool=stock&timeZone=Asia/Kolkata", 2],
  ["to=2020-01-01", 0],
  ["from=2150-01-01", 0],
  ["project=other", 0],
])("closes the open range of the timeline %j", async (params, calls) => {
  expect((await server.read(`timeline?${params}`)).total.calls).toBe(calls);
});

it("filters and pages the traces", async () => {
  expect(idsOf(await server.read("traces?tool=stock&outcome=failed"))).toEqual(["a1"]);
  const first = await server.read("traces?limit=2");
  const second = await server.read(`traces?limit=2&cursor=${first.nextCursor}`);
  expect([...idsOf(first), ...idsOf(second), second.nextCursor]).toEqual(["a2", "a1", "a0", null]);
});

it("finds a trace by its id in either case", async () => {
  const traceId = hexId(0xa1, 32);
  expect(await server.read(`traces/${traceId.toUpperCase()}`)).toMatchObject({
    traceId,
    spans: [{ parentSpanId: null, attributes: { "gen_ai.tool.name": "stock" } }],
  });
});

it.each([
  ["summary?from=yesterday", '"from" must be an ISO 8601'],
  ["summary?to=2026-02-30", '"to" must be an ISO 8601'],
  ["summary?to=2026-03-04T05:06:07", "with its zone"],
  ["tools?from=2026-03-05&to=2026-03-04", '"from" must not be later'],
  ["tools?project=a/b", '"project" must be'],
  ["timeline?timeZone=Mars/Olympus", '"timeZone" must be'],
  ["traces?limit=0", '"limit" must be a whole number from 1 to 1000'],
  ["traces?limit=ten", '"limit" must be a whole number from 1 to 1000'],
  ["traces?outcome=fine", '"outcome" must be one of ok, partial'],
  ["traces?fallback=maybe", '"fallback" must be true or false'],
  ["traces?q=%00", '"q" must not contain'],
  ["traces?cursor=nonsense", '"cursor" must be'],
  ["traces/abc", '"id" must be 32 hexadecimal digits'],
])("names the bad parameter of %s", async (path, message) => {
  const response = await fetch(`${server.url}/api/v1/${path}`);
  expect(response.status).toBe(400);
  expect(await response.json()).toEqual({
    error: { code: "bad_request", message: expect.stringContaining(message) },
  });
});

it.each([`traces/${hexId(0xa1, 32)}?project=other`, "nothing"])("finds no %s", async (path) => {
  const response = await fetch(`${server.url}/api/v1/${path}`);
  expect([response.status, (await response.json()).error.code]).toEqual([404, "not_found"]);
});
