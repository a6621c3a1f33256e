import { beforeAll, expect, test } from "vitest";
import { accessibilityProblems } from "./test-support/accessibility.ts";
import { eventually, setUpDashboard, traceRows } from "./test-support/dashboard.ts";
import { call, otlp, run, spanId, traceId } from "./test-support/otlp.ts";

const dashboard = setUpDashboard();

beforeAll(async () => {
  const traces = ["My kettle leaks", "My kettle is late", "Hello"].map((request, index) => ({
    id: index + 1,
    at: `2021-03-04T12:0${9 - index}:00Z`,
    spans: [run("support", request), call("orders")],
  }));
  await dashboard.send("shop", otlp(...traces));
});

async function command(page, text) {
  await page.keyboard.press("Control+k");
  await page.getByRole("dialog").getByRole("combobox").fill(text);
  await page.keyboard.press("Enter");
}

test("the keyboard searches a list, opens a row, moves in it and returns to the same list", async () => {
  const page = await dashboard.open("/traces?project=shop");
  await page.keyboard.press("/");
  await page.keyboard.type("kettle\n");
  await eventually(() => traceRows(page).count()).toBe(2);

  for (const key of ["Escape", "j", "j", "j", "k", "j", "Enter"]) await page.keyboard.press(key);
  await page.getByRole("link", { name: "Open as page" }).click();
  await page.waitForURL(/\/traces\/0/);
  await page.getByRole("heading", { name: "support", level: 1 }).waitFor();
  await page.getByRole("tab", { name: "Waterfall" }).click();
  expect(page.url()).toContain(traceId(2));
  await page.keyboard.type("jk");
  await eventually(() => page.getByRole("treeitem", { selected: true }).innerText()).toContain(
    "support",
  );

  await page.keyboard.press("Escape");
  await page.waitForURL(/\/traces\?.*q=kettle/);
});

test("a link opens in the same document, or with Ctrl in a new tab", async () => {
  const page = await dashboard.open("/traces?project=shop");
  const link = (name) => page.getByRole("navigation").getByRole("link", { name });
  const loadedAt = () => page.evaluate("performance.timeOrigin");
  const before = await loadedAt();

  const opening = page.context().waitForEvent("page");
  await link("Sessions").click({ modifiers: ["ControlOrMeta"] });
  const tab = await opening;
  await tab.waitForURL(/\/sessions/, { waitUntil: "commit" });
  await tab.close();
  expect(page.url()).toContain("/traces");

  await link("Calls").click();
  await page.getByRole("table", { name: "Calls" }).waitFor();
  expect(await loadedAt()).toBe(before);
});

test("a script is the same whether it is sent in gzip or not", async () => {
  const html = await (await fetch(dashboard.url())).text();
  const [path] = /\/_next\/static\/chunks\/[^"]*\.js/.exec(html);
  const get = (path, accepted) =>
    fetch(dashboard.url() + path, { headers: { "accept-encoding": accepted } });
  const [gzipped, plain] = [await get(path, "gzip, br"), await get(path, "gzip;q=0")];
  expect(gzipped.headers.get("content-encoding")).toBe("gzip");
  expect(plain.headers.get("content-encoding")).toBeNull();
  for (const name of ["content-type", "cache-control"]) {
    expect(gzipped.headers.get(name)).toBe(plain.headers.get(name));
  }
  expect(await gzipped.text()).toBe(await plain.text());
  expect((await get("/_next/static/chunks/missing.js", "gzip")).status).toBe(404);
});

test("the palette opens projects, pages, a pasted trace id and a search", async () => {
  const page = await dashboard.open("/");
  await page.keyboard.press("/");
  await page.getByRole("option", { name: "Contracts" }).waitFor();
  expect(await accessibilityProblems(page)).toEqual([]);
  await page.keyboard.press("Escape");

  await command(page, "shop");
  await page.getByRole("heading", { name: "Overview" }).waitFor();
  await command(page, ` ${traceId(3)} `);
  await page.getByRole("tab", { name: "Steps" }).waitFor();
  await command(page, "HAND");
  await page.getByRole("heading", { name: "Handoffs", exact: true }).waitFor();
  await command(page, "kettle leaks");
  await eventually(() => traceRows(page).count()).toBe(1);
});

test("the theme follows the system until one is chosen, and the choice is kept", async () => {
  const page = await dashboard.open("/?project=shop", { colorScheme: "dark" });
  const canvas = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const dark = await canvas();

  await page.getByRole("button", { name: "Theme" }).click();
  await page.getByRole("menuitemradio", { name: "Light theme" }).click();
  const light = await canvas();
  expect(light).not.toBe(dark);
  await page.reload();
  expect(await canvas()).toBe(light);

  await page.getByRole("application").first().waitFor();
  await command(page, "system");
  expect(await canvas()).toBe(dark);
});

test("a link to a span that never arrived opens its trace, and says so", async () => {
  const page = await dashboard.open(`/traces/${traceId(1)}?project=shop&span=${spanId(99)}`);
  await page.getByText("The span in this link has not arrived").waitFor();
  await page.getByRole("region", { name: "Request" }).waitFor();
});
