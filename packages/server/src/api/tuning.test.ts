import { defineTool, sleep } from "@belay/sdk";
import { startTracing } from "@belay/sdk/node";
import { isolateWrites, useVirtualClock } from "@belay/sdk/testing";
import { afterAll, beforeAll, expect, it } from "vitest";
import { startTestServer } from "../test-support/test-server.ts";

let server;
beforeAll(async () => {
  server = await startTestServer();
  const tracing = startTracing({ serviceName: "shop", url: server.url });
  const [clock, writes] = [useVirtualClock({ start: "2026-03-02" }), isolateWrites()];
  const strategies = [
    { name: "api", run: (index) => sleep(index + 1).then(() => "data") },
    { name: "backup", run: () => "data" },
  ];
  for (const effect of ["read", "write"]) {
    const tool = defineTool({ name: effect, effect, strategies });
    for (let index = 0; index < 60; index++) await clock.run(tool.call(index));
  }
  writes.restore();
  clock.restore();
  await tracing.shutdown();
});
afterAll(() => server.stop());

it("takes a setting for each strategy, and leaves out what changes nothing", async () => {
  const query = "timeoutMs=,%20900&attempts=3,1&minCompleteness=.75&budgetMs=&recommend=true";
  expect(await server.read(`tools/read/tuning?${query}`)).toMatchObject({
    state: "ready",
    recommendations: [],
    prediction: {
      settings: { strategies: [{ minCompleteness: 0.75 }, { timeoutMs: 900, attempts: 1 }] },
      predicted: { p95Ms: { value: expect.closeTo(57) } },
    },
  });
  expect(await server.read("tools/other/tuning")).toMatchObject({ state: "no_calls" });
});

it.each([
  ["read/tuning?timeoutMs=2s", "must be a whole number from 1"],
  ["read/tuning?attempts=,500", "must be a whole number from 1 to 10"],
  ["read/tuning?minCompleteness=90", "must be a number from 0 to 1"],
  ["read/tuning?timeoutMs=1,2,3", "the tool has 2"],
  ["write/tuning?attempts=2", "one attempt each"],
])("refuses %s", async (path, cause) => {
  const { error } = await server.read(`tools/${path}`);
  expect(error).toEqual({ code: "bad_request", message: expect.stringContaining(cause) });
});
