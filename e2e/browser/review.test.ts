import { beforeAll, expect, test } from "vitest";
import { runBelay } from "../test-support/belay-process.ts";
import {
  choose,
  eventually,
  giveName,
  PHONE,
  region,
  setUpDashboard,
} from "./test-support/dashboard.ts";
import { call, otlp, run } from "./test-support/otlp.ts";

const dashboard = setUpDashboard();
const markup = '<img src="x" onerror="console.error(1)">';

/** Half of the calls fail in 2026-W11, and none in the weeks on either side. */
beforeAll(async () => {
  const traces = Array.from({ length: 3 * 84 }, (_, index) => {
    const fails = index >= 84 && index < 168 && index % 2 === 0;
    return {
      id: index + 1,
      at: new Date(Date.UTC(2026, 2, 2, 2 * index)).toISOString(),
      spans: [run("clerk", "Is it in stock?"), call("stock", { error: fails ? markup : "" })],
    };
  });
  await dashboard.send("default", otlp(...traces));
});

const post = (path, body) =>
  fetch(`${dashboard.url()}/api/v1/review/${path}`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ actor: "Platform", ...body }),
  });
const button = (scope, name) => scope.getByRole("button", { name, exact: true });
const notesOf = (page) => page.getByRole("textbox", { name: "Notes" });

test("a meeting goes from a finding to a snapshot, and its item to the next week", async () => {
  const page = await dashboard.open("/review?week=2026-W11");
  expect(await region(page, "New errors").innerText()).toContain("<img src=");
  await button(region(page, "Findings"), "Add action item").click();
  await page.getByLabel("What to do").fill(`Fix ${markup}`);
  await page.getByLabel("Owner").fill("Platform");
  await page.keyboard.press("Enter");
  await page.getByRole("dialog", { name: "Your name" }).waitFor();
  await giveName(page, "Chair");
  await region(page, "Findings").getByText("With Platform").waitFor();

  await notesOf(page).fill(`Agreed\n# ${markup}`);
  await page.getByRole("link", { name: "Evidence" }).click();
  await page.waitForURL(/\/calls/);
  await page.goBack();
  await button(page, "Save notes").click();
  await page.getByText("Saved by Chair").waitFor();
  await button(page, "Finalise").click();
  await page.getByText("Version 1, finalised by Chair").waitFor();
  expect(await region(page, "Notes").innerText()).toContain(`Agreed\n# ${markup}`);

  await page.getByRole("link", { name: "Next week" }).click();
  await eventually(() => region(page, "Action items").innerText()).toMatch(
    /Carried over from 2026-W11\s+Improved\s+failure rate of stock: 50% when opened, 0% now/,
  );
  await page.getByRole("checkbox").click();
  await page.getByText("Closed by Chair").waitFor();

  const { stdout } = await runBelay(["review", "--week", "2026-W11", "--url", dashboard.url()]);
  expect(stdout).toMatch(
    /finalised by Chair.*\| Fix \\<img .*\| Platform \| Open \|.*\n\\# \\<img/s,
  );
  const file = await fetch(`${dashboard.url()}/api/v1/review/markdown?week=2026-W11`);
  expect(await file.text()).toBe(stdout);

  await choose(page, "Week", "2026-W11");
  await page.getByText("Version 1, finalised by Chair").waitFor();
  await page.emulateMedia({ media: "print" });
  expect(await page.getByRole("button").count()).toBe(0);
  await page.emulateMedia({ media: "screen" });
});

test("notes that someone else saved first are shown, and replaced only on request", async () => {
  const page = await dashboard.open("/review?week=2026-W10", { refusals: [409], ...PHONE });
  await notesOf(page).fill("Mine");
  await post("2026-W10/notes", { text: "Theirs", revision: 0 });
  await button(page, "Save notes").click();
  await giveName(page, "Chair");
  await page.getByRole("alert").filter({ hasText: "Theirs" }).getByText("Platform saved").waitFor();
  expect(await notesOf(page).inputValue()).toBe("Mine");

  await button(page, "Replace theirs").click();
  await page.getByText("Saved by Chair").waitFor();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
});

test("an item is made freely and edited, and a finalised week can be reopened", async () => {
  const page = await dashboard.open("/review?week=2026-W12");
  const items = region(page, "Action items");
  await button(items, "Add action item").click();
  await page.getByLabel("What to do").fill("Call the vendor");
  await page.getByLabel("Owner").fill("Platform");
  await page.keyboard.press("Enter");
  await page.getByRole("dialog", { name: "Your name" }).waitFor();
  await giveName(page, "Chair");

  await button(items, "Edit Call the vendor").click();
  await page.getByRole("dialog", { name: "Edit action item" }).getByLabel("Owner").fill("Support");
  await page.keyboard.press("Enter");
  await eventually(() => items.innerText()).toMatch(/Call the vendor.*Support/s);

  await button(page, "Finalise").click();
  await button(page, "Reopen").click();
  await button(page, "Finalise").click();
  await page.getByText("Version 2, finalised by Chair").waitFor();
});

test("a project with no data says so", async () => {
  const page = await dashboard.open("/review?project=empty");
  await page.getByText("No tool or agent ran in either period.").waitFor();
});

const item = { title: "Fix", owner: "Platform" };

test.each([
  ["2026-03-02/notes", { text: "", revision: 0 }, '"week" must be an ISO week'],
  ["2026-W10/notes", { text: "No revision" }, '"revision" must be'],
  ["2026-W10/actions", { ...item, owner: " " }, '"owner" must not be blank'],
  ["2026-W10/actions", { ...item, watch: { name: "stock", metric: "latency" } }, "50 or 95"],
])("the API names what is wrong with %s %j", async (path, body, message) => {
  const response = await post(path, body);
  expect([response.status, (await response.json()).error.message]).toEqual([
    400,
    expect.stringContaining(message),
  ]);
});
