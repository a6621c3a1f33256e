/** Records real calls, downloads the trace's test and runs it with Node's own runner. */
import { mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { spawnWatched, startBelay } from "../test-support/belay-process.ts";

const ODD = `a'b"c\\d\`\${process.exit(7)}*/\n\u2028</script>`;
const folder = mkdtempSync(join(tmpdir(), "belay-replay-"));
let belay;
let source;

const node = (...args) =>
  spawnWatched(
    process.execPath,
    args,
    { BELAY_URL: belay.url, BELAY_STATE_DIR: join(folder, "state") },
    folder,
  ).exited;

/** With `OUTAGE` set, the sources really fail. The downloaded test must bring that about itself. */
function writeTools({ fallback = true, reconcile = true } = {}) {
  const tools = `
    import assert from "node:assert/strict";
    import { defineTool, lastGood, partial, sleep } from "@belay/sdk";
    const down = () => process.env.OUTAGE;
    const odd = ${JSON.stringify(ODD)};
    const fail = (fields) => { throw Object.assign(new Error(odd), fields); };
    const retry = { attempts: 2, baseDelayMs: 1 };

    export const prices = defineTool({ name: "get_prices", effect: "read", strategies: [
      { name: "api", retry, run: (_, { attempt }) => down() ? fail({ status: attempt > 1 ? 503 : 429 }) : [1] },
      { name: "replica", timeoutMs: 50, run: (_, { signal }) => down() ? sleep(999, signal) : [1] },
      { name: odd, retry, run: () => down() ? fail({ code: "ECONNREFUSED" }) : [1] },
      ...(${fallback} ? [{ name: "snapshot", run: (input) => (assert.equal(input.note, odd), [1]) }] : []),
    ] });
    export const stock = defineTool({ name: "get_stock", effect: "read",
      run: () => down() ? partial([1, 2, 3], { completeness: 0.75 }) : [1, 2, 3, 4] });
    export const rates = defineTool({ name: "get_rates", effect: "read", strategies: [
      { name: "bank", run: () => down() ? fail({}) : 1.1 }, lastGood({ scope: "shared" }),
    ] });
    export const refund = defineTool({ name: "refund", effect: "write",
      run: () => down() ? fail({ code: "ECONNRESET" }) : "done",
      ...(${reconcile} && { reconcile: () => ({ happened: true, data: "done" }) }) });`;
  writeFileSync(join(folder, "tools.js"), tools);
}

beforeAll(async () => {
  belay = await startBelay();
  symlinkSync(join(import.meta.dirname, "../../node_modules"), join(folder, "node_modules"));
  writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
  writeTools();
  const agent = `
    import { traceAgent } from "@belay/sdk";
    import { startTracing } from "@belay/sdk/node";
    import { prices, rates, refund, stock } from "./tools.js";
    const belay = startTracing({ serviceName: "shop" });
    await traceAgent({ name: "shop" }, async () => {
      await rates.call({});
      process.env.OUTAGE = "1";
      for (const tool of [stock, rates, refund]) await tool.call({});
      console.log((await prices.call({ note: ${JSON.stringify(ODD)} })).traceId);
    });
    await belay.shutdown();`;
  writeFileSync(join(folder, "agent.js"), agent);
  const { stdout, stderr } = await node("agent.js");
  const response = await fetch(`${belay.url}/traces/${stdout.trim()}/test`);
  expect(response.status, stderr).toBe(200);
  source = await response.text();
  writeFileSync(join(folder, "trace.test.mjs"), source);
});

afterAll(async () => {
  await belay?.stop();
  rmSync(folder, { recursive: true });
});

async function runDownloaded(chain) {
  writeTools(chain);
  const { code, stdout } = await node("--test", "--test-reporter=tap", "trace.test.mjs");
  const failures = [...stdout.matchAll(/not ok \d+ - (\w+) ends/g)].map(([, tool]) => tool);
  return { code, failures, passes: stdout.match(/^ +ok \d+ - \w+ ends/gm)?.length };
}

test("the file names each fault by strategy and attempt", () => {
  for (const rule of [
    '{ strategy: "api", attempt: 1, status: 429 }',
    '{ strategy: "api", status: 503 }',
    '{ strategy: "replica", hang: true }',
    "partial: 0.75 }",
    "loseResponse: true }",
  ]) {
    expect(source).toContain(rule);
  }
});

test("it passes against the chains that were traced", async () => {
  expect(await runDownloaded({})).toEqual({ code: 0, failures: [], passes: 4 });
});

test("it fails against a chain without the fallback", async () => {
  expect(await runDownloaded({ fallback: false })).toMatchObject({
    code: 1,
    failures: ["get_prices"],
  });
});

test("it fails against a write that can no longer tell whether it happened", async () => {
  expect(await runDownloaded({ reconcile: false })).toMatchObject({
    code: 1,
    failures: ["refund"],
  });
});
