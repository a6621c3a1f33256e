import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { eventually, region, setUpDashboard } from "./test-support/dashboard.ts";
import { findPoint, plotOf } from "./test-support/plots.ts";

const EXAMPLE = fileURLToPath(new URL("../../examples/dist/pricing/main.js", import.meta.url));

const dashboard = setUpDashboard();

test("the example's fallback shows in the chart, and its failed attempt in the waterfall", async () => {
  await promisify(execFile)(process.execPath, [EXAMPLE], {
    env: { ...process.env, BELAY_URL: dashboard.url(), BELAY_PROJECT: "default" },
  });
  const page = await dashboard.open("/");

  await page.getByRole("table", { name: "Tools" }).getByText("get_product_prices").click();
  const tiers = page.getByRole("table", { name: "Chain" }).locator("tbody tr");
  await eventually(() => tiers.first().innerText()).toMatch(/internal_api\s+1 100%\s+1 100%/);
  expect(await findPoint(plotOf(page, "Fallback activation rate"))).toMatch(/Activated\s+100%/);

  await region(page, "Errors").locator("a[href^='/traces/']").first().click();
  const details = region(page, "Span details");
  await details.getByRole("heading", { name: "What the model was told" }).waitFor();

  await page.getByRole("tab", { name: "Waterfall" }).click();
  await page.getByRole("treeitem", { name: /internal_api.*Failed/ }).click();
  await details.getByRole("heading", { name: "internal_api" }).waitFor();
  await details.getByText("HTTP 503").first().waitFor();
});
