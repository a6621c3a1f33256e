import { afterAll, beforeAll, expect, test } from "vitest";
import { call, messages, run, spansOf } from "../../../store/src/test-support/spans.ts";
import { startTestServer } from "../test-support/test-server.ts";

let server;
beforeAll(async () => {
  server = await startTestServer();
  const calls = Array.from({ length: 10_100 }, (_, index) => ({
    trace: 1 + (index % 2),
    id: index + 1,
    attributes: call("price", index < 1100 ? "failed" : "ok"),
  }));
  await server.store.writeSpans("many", spansOf(...calls));
});
afterAll(() => server.stop());

const download = (path) => fetch(`${server.url}/api/v1/${path}`);

test("a count past the limit comes from the rollups, or else says that it stopped", async () => {
  const count = (query) => server.read(`calls/count?project=many&${query}`);
  expect(await count("outcome=failed,%20unknown")).toMatchObject({ count: 1100, exact: true });
  expect(await count("tool=price")).toMatchObject({ count: 10_100, exact: true });
  expect(await count("stale=false")).toMatchObject({ count: 10_000, exact: false });
});

test("an export holds every match once, past the first page", async () => {
  const response = await download("calls/export?project=many&outcome=failed&format=json");
  expect(response.headers.get("content-disposition")).toBe(
    'attachment; filename="many-calls.json"',
  );
  const calls = await response.json();
  expect([calls.length, new Set(calls.map(({ spanId }) => spanId)).size]).toEqual([1100, 1100]);

  const csv = await (await download("calls/export?project=many&outcome=failed")).text();
  expect(csv.trimEnd().split("\r\n")).toHaveLength(1 + 1100);
});

test("an export of nothing is still a valid file", async () => {
  expect(await (await download("sessions/export?format=json")).json()).toEqual([]);
  expect(await (await download("sessions/export")).text()).toMatch(/^"sessionId","agent",.*\r\n$/);
});

test("a CSV cell cannot become a formula, and markup stays text", async () => {
  const requests = ['=HYPERLINK("x")', "+1", "-1", "@SUM(A1)", "a;=1", "<b>Köln</b>"];
  const runs = requests.map((text, index) => ({
    trace: index + 1,
    id: 1,
    attributes: run("a", messages(text)),
  }));
  await server.store.writeSpans("odd", spansOf(...runs));
  const response = await download("traces/export?project=odd");
  const csv = Buffer.from(await response.arrayBuffer()).toString();

  expect(response.headers.get("content-type")).toBe("text/csv; charset=utf-8");
  expect(csv[0]).toBe("\uFEFF");
  for (const cell of [
    `"'=HYPERLINK(""x"")"`,
    `"'+1"`,
    `"'-1"`,
    `"'@SUM(A1)"`,
    '"a;=1"',
    '"<b>Köln</b>"',
  ]) {
    expect(csv).toContain(`,${cell},`);
  }
  const json = await server.read("traces/export?project=odd&format=json&order=oldest");
  expect(json.map(({ request }) => request)).toEqual(requests);
});

test.each([
  ["calls?outcome=failed,broken", '"outcome" must be one of'],
  ["calls?maxCompleteness=50", '"maxCompleteness" must be a number from 0 to 1'],
  ["sessions/count?minMs=slow", '"minMs" must be a number of milliseconds'],
  ["traces/export?format=xlsx", '"format" must be one of csv, json'],
  ["calls?cursor=2", '"cursor" must be the nextCursor of an earlier page'],
])("%s is refused with its cause", async (path, message) => {
  expect((await server.read(path)).error).toEqual({
    code: "bad_request",
    message: expect.stringContaining(message),
  });
});
