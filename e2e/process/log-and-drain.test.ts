import { once } from "node:events";
import { request as httpRequest } from "node:http";
import pg from "pg";
import { expect, onTestFinished, test } from "vitest";
import { asJson, request, span } from "../../packages/ingest/src/test-support/otlp.ts";
import { createServerDatabase } from "../../packages/store/src/test-support/test-database.ts";
import { belayForTest, dataDirForTest } from "./test-support/traffic.ts";

const JSON_TYPE = { "content-type": "application/json" };
const body = asJson(request([span({ "input.value": "MARKER" }, { name: "MARKER" })]));
const call = async (url, init?) => {
  const response = await fetch(url, init);
  await response.arrayBuffer();
  return response.status;
};
const linesOf = (stderr) =>
  stderr
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));

test("a flood of bad requests leaves a short log without them, and SIGTERM drains", async () => {
  const dataDir = await dataDirForTest();
  const belay = await belayForTest({ dataDir, env: { BELAY_LOG_LEVEL: "debug" } });
  for (let n = 0; n < 30; n++) {
    const post = { method: "POST", headers: JSON_TYPE, body: '{"MARKER": MARKER' };
    await call(`${belay.url}/v1/traces?token=MARKER`, post);
    await call(`${belay.url}/api/v1/MARKER?q=MARKER`);
    await call(`${belay.url}/api/v1/tools/MARKER?from=MARKER`);
    await call(`${belay.url}/api/v1/traces`, { headers: { authorization: "Bearer MARKER" } });
  }

  const headers = { ...JSON_TYPE, expect: "100-continue" };
  const inFlight = httpRequest(`${belay.url}/v1/traces`, { method: "POST", headers });
  await once(inFlight, "continue");
  const exited = belay.signal("SIGTERM");
  await belay.printed(/Stopping\./);
  const [response] = await once(inFlight.end(body), "response");
  expect(response.resume().statusCode).toBe(200);

  const { code, stdout, stderr } = await exited;
  expect(code).toBe(0);
  expect(stdout + stderr).not.toContain("MARKER");
  const refusals = linesOf(stderr).filter(({ msg }) => msg === "A request was refused.");
  expect(refusals).toHaveLength(10);
  expect(refusals[0]).toMatchObject({ level: "info", route: "/v1/traces", status: 400 });

  const { url } = await belayForTest({ dataDir });
  expect(await call(`${url}/api/v1/traces/${span().traceId}`)).toBe(200);
}, 120_000);

const server = process.env.BELAY_TEST_DATABASE_URL ?? "";

test.runIf(server)("what PostgreSQL quotes in its errors stays out of the log", async () => {
  const database = await createServerDatabase(server);
  onTestFinished(database.remove);
  const url = new URL(database.url);
  url.searchParams.set("application_name", "MARKER");
  const belay = await belayForTest({ env: { DATABASE_URL: url.href } });
  const post = { method: "POST", headers: JSON_TYPE, body };

  const client = new pg.Client(database.url);
  await client.connect();
  await client.query(`ALTER TABLE "AgentTrace" ADD CHECK (("traceId"::text || 'MARKER')::int > 0)`);
  expect(await call(`${belay.url}/v1/traces`, post)).toBe(500);
  // Now every page fails, with an error that quotes a value.
  await client.query(`ALTER TABLE "Project" RENAME TO "Former"; CREATE VIEW "Project" AS
    SELECT * FROM "Former" WHERE (name || 'MARKER')::int > 0`);
  await client.end();
  await call(`${belay.url}/traces?q=MARKER`);
  await belay.printed(/A library printed an error/);

  const { stdout, stderr } = await belay.stop();
  expect(stdout + stderr).not.toContain("MARKER");
  const failed = linesOf(stderr).find(({ msg }) => msg === "A request failed unexpectedly.");
  expect(JSON.stringify(failed.error)).toContain("22P02");
});
