import { defineTool, sleep } from "@belay/sdk";
import { startTracing } from "@belay/sdk/node";
import { isolateWrites, useVirtualClock } from "@belay/sdk/testing";
import { beforeAll, expect, test } from "vitest";
import { eventually, PHONE, region, setUpDashboard } from "./test-support/dashboard.ts";
import { call, otlp } from "./test-support/otlp.ts";

const dashboard = setUpDashboard();
const markup = '<img src="x" onerror="console.error(1)">';

/** One call in ten hangs, and the rest take from 101 to 109 ms. */
const tenthHangs = (index, { signal }) =>
  sleep(index % 10 === 0 ? 60_000 : 100 + (index % 10), signal).then(() => "data");

beforeAll(async () => {
  const tracing = startTracing({ serviceName: "shop", url: dashboard.url() });
  const [clock, writes] = [useVirtualClock({ start: Date.now() - 900_000 }), isolateWrites()];
  const strategies = [
    { name: "api", timeoutMs: 2000, run: tenthHangs },
    { name: markup, reserveMs: 1000, run: () => sleep(300).then(() => "data") },
  ];
  const tools = [
    [defineTool({ name: "stock", effect: "read", strategies }), 300],
    [defineTool({ name: "refund", effect: "write", timeoutMs: 500, run: tenthHangs }), 60],
    [defineTool({ name: "rare", effect: "read", run: () => 1 }), 3],
  ];
  for (const [tool, calls] of tools) {
    for (let index = 0; index < calls; index++) await clock.run(tool.call(index));
  }
  writes.restore();
  clock.restore();
  await tracing.shutdown();
  await dashboard.send(
    "default",
    otlp({ id: 1, at: new Date().toISOString(), spans: [call("foreign")] }),
  );
});

const figures = (page) => page.getByRole("list", { name: /figures$/ }).innerText();
const field = (page, name) => page.getByRole("spinbutton", { name });

test("a typed timeout is predicted, shown as code and kept in the URL", async () => {
  const page = await dashboard.open("/tools/stock");
  await page.getByRole("link", { name: "Tuner" }).click();
  await page.getByText("Replays all 300 calls").waitFor();
  expect(await figures(page)).toMatch(/p95 latency\s+2.3 s/);

  await field(page, "Timeout of api").clear();
  await page.keyboard.type("400");
  await eventually(() => figures(page)).toMatch(/p95 latency\s+700 ms\s+Recorded 2.3 s/);
  expect(await region(page, "As code").innerText()).toMatch(/name: "api",\s+timeoutMs: 400,/);
  await page.reload();
  expect(await field(page, "Timeout of api").inputValue()).toBe("400");

  await field(page, "Timeout of api").fill("5000");
  await page.getByText("The data cannot tell").waitFor();
  expect(await figures(page)).toMatch(/p95 latency\s+2.0\d s to 5.3 s/);

  await field(page, "Budget").fill("500");
  await page.getByRole("alert").getByText("leaves the first strategy none").waitFor();
  await page.getByRole("button", { name: "Reset" }).click();
  await eventually(() => field(page, "Timeout of api").inputValue()).toBe("2000");

  await region(page, "Recommended").getByRole("link", { name: "Time api out at 250 ms" }).click();
  await eventually(() => figures(page)).toMatch(/p95 latency\s+550 ms/);
  expect(await field(page, "Timeout of api").inputValue()).toBe("250");
  // Next streams the title after the page.
  await eventually(() => page.title()).toBe("stock · Belay");
});

test("a write has no retries to set, and a tighter timeout warns of unknown outcomes", async () => {
  const page = await dashboard.open("/tools/refund/tuner?timeoutMs=105", PHONE);
  await page.getByText("More writes would end as unknown").waitFor();
  expect(await figures(page)).toMatch(/Unknown outcomes\s+60%\s+Recorded 10%/);
  expect(await page.getByRole("spinbutton").count()).toBe(2);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
});

test("a tool that cannot be tuned says why", async () => {
  const page = await dashboard.open("/tools/rare/tuner");
  await page.getByText("This range has 3 calls to replay").waitFor();
  await page.goto("/tools/foreign/tuner");
  await page.getByText("This tool does not run on Belay’s SDK").waitFor();
});
