import { execFile } from "node:child_process";
import { mkdtemp, readdir, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { afterAll, beforeAll, expect, test } from "vitest";
import { runBelay, startBelay } from "../test-support/belay-process.ts";

const ROOT = join(import.meta.dirname, "../..");
const DAY_MS = 86_400_000;

let belay: Awaited<ReturnType<typeof startBelay>>;
let folder: string;

beforeAll(async () => {
  belay = await startBelay();
  folder = await mkdtemp(join(tmpdir(), "belay-examples-"));
});
afterAll(async () => {
  await belay.stop();
  await rm(folder, { recursive: true });
});

const get = async (path) => (await fetch(`${belay.url}/api/v1/${path}`)).json();
const node = (script, args, env) =>
  promisify(execFile)(process.execPath, [join(ROOT, script), ...args], {
    cwd: folder,
    env: { ...process.env, BELAY_URL: belay.url, BELAY_STATE_DIR: undefined, ...env },
  });

test("the demo ends with handoffs and a queued retry, and leaves no file behind", {
  timeout: 180_000,
}, async () => {
  await node("apps/cli/bin/belay.js", ["demo"], { TMPDIR: folder });
  const { handoffs } = await get("handoffs?project=demo&order=oldest");

  expect(
    handoffs.map(
      ({ queue, tool, outcome, state, resolution }) =>
        `${queue} ${tool} ${outcome} ${resolution ?? state}`,
    ),
  ).toEqual([
    "accounts-payable request_credit_note unknown happened",
    "accounts-payable request_credit_note unknown not_happened",
    "supplier-relations send_supplier_email failed dismissed",
    "accounts-payable request_credit_note unknown claimed",
    "supplier-relations send_supplier_email failed open",
    "accounts-payable request_credit_note failed open",
    "accounts-payable payables_agent failed open",
    "supplier-relations send_supplier_email failed open",
    "accounts-payable request_credit_note unknown open",
  ]);
  const { retries } = await get("retries?project=demo");
  expect(retries).toMatchObject([{ tool: "send_supplier_email" }]);
  expect(Date.parse(retries[0].dueAt)).toBeGreaterThan(Date.now());
  expect(await readdir(folder)).toEqual([]);
});

test("the demo's review leads with the bad release, and answers the meeting's questions", async () => {
  const review = await get("review?project=demo");
  expect(review.findings[0]).toMatchObject({
    kind: "regression",
    tool: "get_product_prices",
    metric: "fallback_rate",
    cause: { strategy: "internal_api", failure: "timeout", release: "2.4.0" },
  });
  const prices = review.tools.find(({ name }) => name === "get_product_prices");
  expect(prices.failures[0]).toMatchObject({ strategy: "internal_api", failure: "timeout" });
  expect(prices.fallbackServed.count).toBeGreaterThan(0);
  expect(review.handoffs.unknownWrites).toMatchObject([{ state: "claimed" }, { state: "open" }]);
  expect(review.timeouts).toContainEqual(
    expect.objectContaining({ strategy: "internal_api", timeoutMs: 2000 }),
  );
  expect(review.paidFallbacks[0].cost).toBeCloseTo(0.02 * review.paidFallbacks[0].count);

  const { stdout } = await node("apps/cli/bin/belay.js", ["review", "--project", "demo"]);
  expect(stdout).toMatch(/^1\. \*\*Regression: The fallback rate of .* release 2\.4\.0/m);
});

test("the outage is one finding, though the agent suffered too", async () => {
  const [from, to] = [12, 8].map((days) => new Date(Date.now() - days * DAY_MS).toISOString());
  const { findings } = await get(`review?project=demo&from=${from}&to=${to}`);
  const outages = findings.filter(({ kind }) => kind === "outage");
  expect(outages).toMatchObject([{ tool: "get_product_prices" }]);
});

test("the review leads with the release whatever the age of the week", async () => {
  const now = Date.now();
  // The default period is from one day old, on a Tuesday, to seven, and then up to a day past.
  for (const age of [1, 2, 3, 4, 5, 6, 7, 7.99]) {
    const from = now - age * DAY_MS;
    const [start, end] = [from, from + 7 * DAY_MS].map((ms) => new Date(ms - (ms % 60_000)));
    const period = `from=${start.toISOString()}&to=${end.toISOString()}`;
    expect((await get(`review?project=demo&${period}`)).findings[0], period).toMatchObject({
      kind: "regression",
      cause: { strategy: "internal_api", failure: "timeout", release: "2.4.0" },
    });
  }
});

test("the accounts-payable example does each thing once, and hands off what is unknown", async () => {
  const { stdout } = await node("examples/dist/payables/main.js", [], {
    BELAY_PROJECT: "payables",
  });

  expect(stdout.match(/'(?:credit note|email)/g)).toEqual([
    "'credit note",
    "'credit note",
    "'email",
  ]);
  expect((await get("handoffs?project=payables")).handoffs).toMatchObject([{ outcome: "unknown" }]);
  expect((await get("retries?project=payables")).retries).toEqual([]);
});

test("the accounts-payable example passes belay check", async () => {
  const { code, stdout } = await runBelay([
    "check",
    join(ROOT, "examples/src/payables/release.ts"),
  ]);
  expect([code, stdout.split("\n").at(-2)]).toEqual([0, "3 tools, 0 errors, 0 warnings."]);
});
