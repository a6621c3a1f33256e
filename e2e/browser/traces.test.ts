import { expect, test } from "vitest";
import { eventually, region, setUpDashboard } from "./test-support/dashboard.ts";
import { call, otlp, run, spanId, traceId } from "./test-support/otlp.ts";

const at = "2021-03-04T12:00:00Z";
const dashboard = setUpDashboard();

async function openTrace(project, spans) {
  await dashboard.send(project, otlp({ id: 1, at, spans }));
  return dashboard.open(`/traces/${traceId(1)}?project=${project}`);
}

const lines = async (page) =>
  (await page.getByRole("treeitem").allInnerTexts()).map((text) => text.replace(/\s+/g, " "));

test("attempts and skips appear in order, and the chosen span is in the URL", async () => {
  const attempt = (id, start, strategy, attributes, error?) => ({
    id,
    start,
    error,
    ms: 10,
    parent: 2,
    name: `attempt ${strategy}`,
    attributes: { "belay.tool": "prices", "belay.strategy": strategy, ...attributes },
  });
  const skip = { "belay.strategy": "partner", "belay.skip.reason": "circuit_open" };
  const page = await openTrace("chain", [
    run("pricing", "How much?"),
    call("prices", {
      attributes: { "belay.outcome": "ok", "belay.fallback.activated": true },
      events: [{ name: "belay.skip", start: 20, attributes: skip }],
    }),
    attempt(3, 1, "api", { "belay.outcome": "failed", "belay.failure": "timeout" }, "Too slow"),
    attempt(4, 20, "cache", { "belay.outcome": "ok" }),
  ]);
  expect(await lines(page)).toEqual([
    "pricing Completed 100 ms",
    "prices OK Fallback 100 ms",
    "api Failed Timeout 10 ms",
    "partner Skipped: circuit open",
    "cache OK 10 ms",
  ]);
  const details = region(page, "Span details");
  expect(await details.innerText()).toContain("Too slow");

  await page.getByRole("tree").press("End");
  await page.waitForURL(new RegExp(`span=${spanId(4)}`));
  const reopened = await dashboard.open(page.url());
  await region(reopened, "Span details").getByRole("heading", { name: "cache" }).waitFor();

  await page.getByRole("tree").press("ArrowLeft");
  await page.keyboard.press("ArrowLeft");
  await eventually(() => lines(page)).toHaveLength(2);
});

test("a trace without a root shows its orphans and its cycles", async () => {
  const page = await openTrace("rootless", [
    { id: 1, parent: 99, name: "orphan" },
    { id: 2, parent: 3, name: "hen", start: 1 },
    { id: 3, parent: 2, name: "egg", start: 2 },
  ]);
  await page.getByText("No root span").waitFor();
  expect(await lines(page)).toEqual([
    "orphan Parent missing 100 ms",
    "hen Parent cycle 100 ms",
    "egg 100 ms",
  ]);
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
