import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { eventually, PHONE, region, setUpDashboard } from "./test-support/dashboard.ts";
import { call, otlp, run, spanId, traceId } from "./test-support/otlp.ts";

const at = "2021-03-04T12:00:00Z";
const dashboard = setUpDashboard();

async function openTrace(project, spans, options?) {
  await dashboard.send(project, otlp({ id: 1, at, spans }));
  return dashboard.open(`/traces/${traceId(1)}?project=${project}`, options);
}

const lines = async (page) =>
  (await page.getByRole("treeitem").allInnerTexts()).map((text) => text.replace(/\s+/g, " "));

const showWaterfall = (page) => page.getByRole("tab", { name: "Waterfall" }).click();
const flat = async (locator) => (await locator.innerText()).replace(/\s+/g, " ");
const said = (text) =>
  JSON.stringify([{ role: "assistant", parts: [{ type: "text", content: text }] }]);

const attempt = (id, start, strategy, attributes, error?) => ({
  id,
  start,
  error,
  ms: 10,
  parent: 2,
  name: `attempt ${strategy}`,
  attributes: { "belay.tool": "prices", "belay.strategy": strategy, ...attributes },
});
const turn = (id, start, attributes = {}) => ({
  id,
  start,
  parent: 1,
  ms: 5,
  name: "chat",
  attributes: {
    "gen_ai.operation.name": "chat",
    "gen_ai.request.model": "small",
    "gen_ai.usage.input_tokens": 120,
    "gen_ai.usage.output_tokens": 8,
    ...attributes,
  },
});
const TIMED_OUT = { "belay.outcome": "failed", "belay.failure": "timeout" };
const skip = { "belay.strategy": "partner", "belay.skip.reason": "circuit_open" };
const rescued = [
  run("pricing", "How much is a kettle?"),
  turn(10, 0),
  call("prices", {
    start: 10,
    ms: 70,
    attributes: {
      "gen_ai.tool.call.arguments": '{"item":"kettle"}',
      "belay.outcome": "ok",
      "belay.fallback.activated": true,
      "belay.budget_ms": 85,
      "belay.model_output": '{"price":19,"as_of":"last week"}',
    },
    events: [{ name: "belay.skip", start: 60, attributes: skip }],
  }),
  attempt(3, 11, "api", TIMED_OUT, "Too slow"),
  attempt(5, 41, "api", { ...TIMED_OUT, "belay.attempt": 2, "belay.backoff_ms": 20 }, "Still slow"),
  attempt(4, 60, "cache", { "belay.outcome": "ok" }),
  turn(11, 90, { "gen_ai.output.messages": said("It costs 19.") }),
];

test("a trace opens on its request, steps and response, and j and Enter open a line", async () => {
  const page = await openTrace("account", rescued, PHONE);
  expect(await flat(region(page, "Request"))).toBe("Request How much is a kettle?");
  expect(await flat(page.getByRole("list", { name: "Steps" }))).toBe(
    'Step 1 small 120 in · 8 out 80 ms prices {"item":"kettle"} OK Fallback 70 ms Step 2 small 120 in · 8 out 5 ms',
  );
  expect(await flat(region(page, "Response"))).toBe("Response It costs 19.");

  await page.getByRole("button", { name: "Step 1" }).focus();
  await page.keyboard.press("j");
  await page.keyboard.press("Enter");
  await region(page, "Span details").getByText("last week").waitFor();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
});

test("from a list, two clicks show the raw error beside what the model was told", async () => {
  await dashboard.send("clicks", otlp({ id: 1, at, spans: rescued }));
  const page = await dashboard.open("/traces?project=clicks&q=costs");
  await page.getByRole("table", { name: "Traces" }).getByRole("link").first().click();
  await region(page, "Errors").getByRole("button", { name: "Too slow" }).click();

  const details = region(page, "Span details");
  const error = await details.getByText("api: Too slow").boundingBox();
  const told = await details.getByText("last week").boundingBox();
  expect(told.y).toBe(error.y);
  expect(told.y).toBeLessThan(800);
  await page.waitForURL(new RegExp(`q=costs.*span=${spanId(3)}`));

  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("link", { name: "Turn into a test" }).click(),
  ]);
  expect(download.suggestedFilename()).toBe("trace-00000001.test.mjs");
  expect(readFileSync(await download.path(), "utf8")).toContain('"api", attempt: 1, hang: true');
});

test("a success after an unknown write is flagged, and nothing calls the write failed", async () => {
  const attributes = { "belay.outcome": "unknown", "belay.effect": "write" };
  const page = await openTrace("unknown", [
    run("refunds", "Refund me"),
    call("refund", { error: "socket hang up", attributes }),
  ]);
  await region(page, "Flags").getByText("Ended as a success after an unknown write").click();
  await region(page, "Span details").getByText("socket hang up").waitFor();
  const text = await page.getByRole("main").innerText();
  expect(text).toContain("1 unknown write");
  expect(text).not.toMatch(/failed/i);
});

test("the waterfall has attempts, waits, skips and the budget, and its place is in the URL", async () => {
  const page = await openTrace("chain", rescued);
  await showWaterfall(page);
  await eventually(() => lines(page)).toEqual([
    "pricing Completed 100 ms",
    "small 5 ms",
    "prices OK Fallback 70 ms",
    "api Failed Timeout 10 ms",
    "Backoff 20 ms",
    "api, try 2 Failed Timeout 10 ms",
    "partner Skipped: circuit open",
    "cache OK 10 ms",
    "small 5 ms",
  ]);
  expect(await page.getByRole("tree").getByTestId("budget-line").count()).toBe(6);
  const details = region(page, "Span details");
  expect(await details.innerText()).toContain("Too slow");

  await page.getByRole("tree").press("End");
  await page.keyboard.press("ArrowUp");
  await page.waitForURL(new RegExp(`span=${spanId(4)}`));
  const reopened = await dashboard.open(page.url());
  await region(reopened, "Span details").getByRole("heading", { name: "cache" }).waitFor();

  await page.getByRole("tree").press("ArrowLeft");
  await page.keyboard.press("ArrowLeft");
  await eventually(() => lines(page)).toHaveLength(4);
});

test("a trace without a root shows its orphans and its cycles", async () => {
  const page = await openTrace("rootless", [
    { id: 1, parent: 99, name: "orphan" },
    { id: 2, parent: 3, name: "hen", start: 1 },
    { id: 3, parent: 2, name: "egg", start: 2 },
  ]);
  await page.getByText("This trace is unfinished").waitFor();
  expect(await lines(page)).toEqual([
    "orphan Parent missing 100 ms",
    "hen Parent cycle 100 ms",
    "egg 100 ms",
  ]);
});

test("a run that is still going shows the steps that have arrived", async () => {
  const page = await openTrace("going", rescued.slice(1, -1));
  await page.getByText("This trace is unfinished").waitFor();
  expect(await flat(page.getByRole("list", { name: "Steps" }))).toMatch(/^Step 1 .* prices /);
  expect(await flat(region(page, "Latest reply"))).toContain("None recorded");
});

test("a large trace draws only the rows in view, and a huge value is cut", async () => {
  const result = "price ".repeat(500_000);
  const filler = Array.from({ length: 3000 }, (_, index) => ({
    id: index + 10,
    parent: 1,
    name: `work ${index}`,
  }));
  const page = await openTrace("large", [
    run("batch", "Price everything"),
    ...filler,
    call("prices", { start: 50, error: "Late", attributes: { "gen_ai.tool.call.result": result } }),
  ]);
  await showWaterfall(page);
  const selected = page.getByRole("treeitem", { selected: true });
  expect(await selected.innerText()).toContain("prices");
  await page.getByText("work 2999").waitFor();
  expect(await page.getByRole("treeitem").count()).toBeLessThan(100);
  await page.getByText("Cut by 2,980,000 characters").waitFor();
});

test("markup in names and payloads stays text on every page", async () => {
  const markup = '</script><img src="x" onerror="console.error(1)">';
  const page = await openTrace("markup", [
    run(markup, markup),
    call(markup, {
      error: markup,
      attributes: { "gen_ai.tool.call.arguments": markup, [markup]: markup },
    }),
  ]);
  await region(page, "Errors").getByRole("button").click();
  await region(page, "Span details").getByText("Attributes").click();
  for (const section of [undefined, "Traces", "Calls", "Overview"]) {
    if (section) {
      await page
        .getByRole("navigation", { name: "Sections" })
        .getByRole("link", { name: section })
        .click();
      await page.getByRole("heading", { name: section, level: 1 }).waitFor();
    }
    expect(await page.getByRole("main").innerText()).toContain(markup);
    expect(await page.locator("img[onerror]").count()).toBe(0);
  }
});
