import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { eventually, region, setUpDashboard, traceRows } from "./test-support/dashboard.ts";

const EXAMPLE = fileURLToPath(new URL("../../examples/dist/pricing/main.js", import.meta.url));

const dashboard = setUpDashboard();

test("the example's fallback shows in the chart, and its failed attempt in the waterfall", async () => {
  await promisify(execFile)(process.execPath, [EXAMPLE], {
    env: { ...process.env, BELAY_URL: dashboard.url(), BELAY_PROJECT: "default" },
  });
  const page = await dashboard.open("/");

  await page.getByRole("link", { name: "get_product_prices" }).click();
  const chart = region(page, "Fallback activation rate");
  await page.waitForURL(/tool=get_product_prices/);
  await eventually(() => chart.getByRole("listitem").innerText()).toMatch(/Activated\s+100%/);

  // The only point has gaps on both sides, so it is a dot.
  await chart.locator(".recharts-line-dots circle").first().hover({ force: true });
  await eventually(() => chart.getByRole("status").innerText()).toMatch(/Activated\s+100%/);
  await region(page, "Latency").getByRole("status").waitFor();
  await page.mouse.down();
  await page.mouse.up();

  await page.waitForURL(/\/traces\?.*fallback=true/);
  await eventually(() => traceRows(page).allInnerTexts()).toEqual([
    expect.stringContaining("Fallback"),
  ]);
  await traceRows(page).getByRole("link").click();

  const selected = page.getByRole("treeitem", { selected: true });
  await eventually(() => selected.innerText()).toMatch(/internal_api\s+Failed/);
  const details = region(page, "Span details");
  await details.getByRole("heading", { name: "Error" }).waitFor();

  await page.getByRole("treeitem", { name: /get_product_prices.*Fallback/ }).click();
  await details.getByRole("heading", { name: "What the model was told" }).waitFor();
});
