import { sendFeedback } from "@belay/sdk";
import { expect, test } from "vitest";
import { eventually, giveName, PHONE, region, setUpDashboard } from "./test-support/dashboard.ts";
import { call, otlp, run } from "./test-support/otlp.ts";
import { setUpPayables } from "./test-support/payables.ts";

const dashboard = setUpDashboard();
const payables = setUpPayables(dashboard, "default");
const markup = '<img src="x" onerror="console.error(1)">';

test("the contracts page says what each version does, with the undecided tools first", async () => {
  const page = await dashboard.open("/contracts", PHONE);
  await page.getByText("No contracts yet").waitFor();

  await payables.credit("INV-1", { version: "9" });
  await payables.credit("INV-2", { version: "10", handoffQueue: markup, description: markup });
  const spans = [run("support", "Hello"), call("foreign_tool")];
  await dashboard.send("default", otlp({ id: 1, at: new Date().toISOString(), spans }));
  await page.reload();

  const groups = await page.getByRole("heading", { level: 2 }).allTextContents();
  expect(groups).toEqual(["No decision 1", "No contract 1", "Decided 2"]);
  expect(await region(page, "No decision").innerText()).toMatch(
    /look_up_invoice.*Times out\s+Tells the user what could not be checked.\s+By default/s,
  );
  expect(await region(page, "No contract").innerText()).toContain("foreign_tool");
  const [latest, earlier] = await region(page, "Decided").getByRole("listitem").allInnerTexts();
  expect(latest).toContain(`Hands off to "${markup}"`);
  expect(earlier).toMatch(/version 9.*Outcome unknown\s+Hands off to "accounts-payable"/s);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
});

test("a trace lists the application's feedback, and takes a person's", async () => {
  const { traceId } = await payables.credit("INV-3");
  sendFeedback({ traceId, success: true, comment: "Thumbs up in the chat" });
  await payables.flush();
  const page = await dashboard.open(`/traces/${traceId}`);

  await page.getByRole("button", { name: "Not a success" }).click();
  await page.keyboard.type(markup);
  await page.keyboard.press("Control+Enter");
  await giveName(page, "Clerk");

  await eventually(() => region(page, "Feedback").getByRole("listitem").allInnerTexts()).toEqual([
    expect.stringMatching(/^Clerk said it was not a success.*<img src="x"/s),
    expect.stringMatching(/^The application called it a success.*Thumbs up in the chat/s),
  ]);
  await page.getByRole("main").locator("header").first().getByText("Not a success").waitFor();
});
