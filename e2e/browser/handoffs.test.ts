import { randomUUID } from "node:crypto";
import { defineUndeclaredTool, ToolError } from "@belay/sdk";
import { expect, test } from "vitest";
import { accessibilityProblems } from "./test-support/accessibility.ts";
import { eventually, giveName, PHONE, region, setUpDashboard } from "./test-support/dashboard.ts";
import { setUpPayables } from "./test-support/payables.ts";

const dashboard = setUpDashboard();
const payables = setUpPayables(dashboard, "default");

const rows = (page, name = "Handoffs") => page.getByRole("table", { name }).locator("tbody tr");
const navLink = (page, name) =>
  page.getByRole("navigation", { name: "Sections" }).getByRole("link", { name });
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

async function resolveAs(page, choice) {
  await page.getByRole("radio", { name: new RegExp(`^${choice}`) }).check();
  await press(page, "Resolve");
}

test("a handoff goes from arrival to resolution, and a write that happened is not sent again", async () => {
  const page = await dashboard.open("/handoffs", {
    permissions: ["clipboard-read", "clipboard-write"],
  });
  await page.getByText("No handoffs yet").waitFor();

  const first = await payables.credit("INV-1");
  expect(first.status).toBe("unknown");
  await eventually(() => rows(page).allInnerTexts()).toEqual([
    expect.stringMatching(
      /request_credit_note Please credit INV-1\s+Outcome unknown\s+accounts-payable\s+Unclaimed/,
    ),
  ]);
  await navLink(page, "Handoffs 1 open").waitFor();
  expect(await accessibilityProblems(page)).toEqual([]);

  await page.keyboard.press("j");
  await page.keyboard.press("Enter");
  await page.getByRole("heading", { name: "Nobody knows whether this write happened" }).waitFor();
  expect(await region(page, "What the agent did and found").innerText()).toContain("Northwind");
  expect(await region(page, "The write").innerText()).toContain(first.idempotencyKey);
  expect(await page.content()).not.toContain("hunter2");
  await press(page, "Copy the arguments");
  const copied = await page.evaluate(() => navigator.clipboard.readText());
  expect(JSON.parse(copied)).toMatchObject({ invoice: "INV-1", amount: 120.5 });
  expect(await accessibilityProblems(page)).toEqual([]);

  await press(page, "Claim");
  await giveName(page, "Zoë");
  await page.getByText("Zoë is working on this").waitFor();
  await page.reload();
  await page.getByRole("textbox", { name: "Note" }).fill("Asked the supplier");
  await press(page, "Add note");
  await page.getByText("Zoë left a note").waitFor();
  await page.getByLabel("How you know").fill("It is in the ledger");
  await resolveAs(page, "It happened");
  await eventually(() => region(page, "History").innerText()).toMatch(
    /opened.*Zoë claimed it.*Asked the supplier.*Zoë resolved it as “It happened”.*It is in the ledger/s,
  );

  expect(await payables.credit("INV-1")).toMatchObject({ status: "ok", repeat: {} });
  expect(payables.timesSent("INV-1")).toBe(1);

  await page.getByRole("link", { name: "Open trace" }).click();
  await eventually(() => page.getByRole("button", { expanded: true }).innerText()).toContain(
    "request_credit_note",
  );
  await rows(page).getByRole("link").click();
  await page.getByText("Resolved by Zoë").waitFor();
  await page.keyboard.press("Escape");
  await page.getByText("Nothing is waiting").waitFor();
  expect(await navLink(page, "Handoffs").innerText()).toBe("Handoffs");
  await page.getByRole("link", { name: "Show resolved handoffs" }).click();
  await eventually(() => rows(page).allInnerTexts()).toEqual([
    expect.stringContaining("It happened"),
  ]);
});

test.each([
  ["It did not happen", "INV-2", "ok", 2],
  ["Dismiss", "INV-3", "unknown", 1],
])("after “%s”, a repeat of %s is %s", async (choice, invoice, status, timesSent) => {
  const { handoffId } = await payables.credit(invoice);
  const page = await dashboard.open(`/handoffs/${handoffId}`, { colorScheme: "dark" });
  await resolveAs(page, choice);
  await giveName(page, "Clerk");
  await page.getByText("Resolved by Clerk").waitFor();

  expect(await payables.credit(invoice)).toMatchObject({ status });
  expect(payables.timesSent(invoice)).toBe(timesSent);
});

test("the second person to resolve is told who was first, and keeps their note", async () => {
  const { handoffId } = await payables.credit("INV-4");
  const auditor = await dashboard.open(`/handoffs/${handoffId}`, { refusals: [409] });
  // Left unanswered, so that this page does not refresh by itself.
  await auditor.route("**/api/v1/settings", () => {});
  const clerk = await dashboard.open(auditor.url());
  await resolveAs(clerk, "It happened");
  await giveName(clerk, "Clerk");
  await clerk.getByText("Resolved by Clerk").waitFor();

  await auditor.getByLabel("How you know").fill("I could not find it");
  await resolveAs(auditor, "It did not happen");
  await giveName(auditor, "Auditor");

  const resolution = region(auditor, "Resolution");
  await eventually(() => resolution.getByRole("alert").innerText()).toMatch(/not saved.*Clerk/s);
  expect(await resolution.innerText()).toMatch(/It happened.*Resolved by Clerk/s);
  await press(auditor, "Keep it as a note");
  await eventually(() => region(auditor, "History").innerText()).toMatch(
    /Auditor left a note.*I could not find it/s,
  );
});

test("nothing changes if no name is given, and a note outlives a server that does not answer", async () => {
  const { handoffId } = await payables.credit("INV-5");
  const page = await dashboard.open(`/handoffs/${handoffId}`, { refusals: [503] });
  await press(page, "Claim");
  await press(page, "Cancel");

  await page.route("**/notes?*", (route) => route.fulfill({ status: 503 }), { times: 1 });
  await page.getByRole("textbox", { name: "Note" }).fill("Rang them");
  await press(page, "Add note");
  await giveName(page, "Clerk");
  await page.getByText("The server answered 503.").waitFor();
  await page.keyboard.press("Escape");
  await page.keyboard.press("Escape");
  await press(page, "Add note");
  await page.getByText("Clerk left a note").waitFor();
  await page.getByText("Nobody is working on this").waitFor();
});

test("the inbox narrows by queue and state, oldest first, and lists queued retries", async () => {
  await payables.credit("INV-6", { handoffQueue: "disputes/EU" });
  const { handoffId } = await payables.credit("INV-7", { handoffQueue: "disputes/EU" });
  await payables.credit("INV-8", { idempotent: true, onFailure: { unknown: "queue_retry" } });
  const page = await dashboard.open("/handoffs");
  const invoices = async () =>
    (await rows(page).allInnerTexts()).map((text) => /INV-\d/.exec(text)?.[0]);

  await page.getByRole("link", { name: "disputes/EU 2" }).click();
  await eventually(invoices).toEqual(["INV-6", "INV-7"]);
  await rows(page).last().click();
  await page.waitForURL(new RegExp(handoffId));
  await press(page, "Claim");
  await giveName(page, "Clerk");
  await page.getByText("Clerk is working on this").waitFor();
  await page.keyboard.press("Escape");
  await page.getByRole("link", { name: "Unclaimed" }).click();
  await eventually(invoices).toEqual(["INV-6"]);

  await page.getByRole("link", { name: "Queued retries 1" }).click();
  await eventually(() => rows(page, "Queued retries").allInnerTexts()).toEqual([
    expect.stringMatching(/INV-8.*Outcome unknown.*Due in/s),
  ]);
});

test("a failed write that has since succeeded warns against doing it by hand", async () => {
  // Only a write that a rule refused may be made again while a person holds it.
  const { handoffId } = await payables.credit("INV-9", {
    run() {
      throw new ToolError("The invoice is still being booked.", { notApplied: true });
    },
  });
  await payables.credit("INV-9", { run: () => ({ credited: true }) });
  const page = await dashboard.open(`/handoffs/${handoffId}`);
  await page.getByRole("heading", { name: "This write failed, and did not happen" }).waitFor();
  await page.getByText("The same write has since succeeded").waitFor();
});

test("an undeclared tool is not called a write, and its handoff leads to its page", async () => {
  const run = () => Promise.reject(new Error("No index."));
  const { handoffId } = await defineUndeclaredTool({ name: "search_docs", run }).call({});
  await payables.flush();
  const page = await dashboard.open(`/handoffs/${handoffId}`);
  await page.getByRole("heading", { name: "This call failed, and may have changed" }).waitFor();
  expect(await region(page, "The call").innerText()).not.toContain("Idempotency key");
  await region(page, "Details").getByRole("link", { name: "search_docs" }).click();
  await page.getByRole("table", { name: "Chain" }).waitFor();
  await eventually(() => page.title()).toContain("search_docs");
});

test("a result that comes after the resolution and says the opposite is flagged", async () => {
  let answer;
  const run = () =>
    new Promise((resolve) => {
      answer = resolve;
    });
  const { handoffId } = await payables.credit("INV-0", { budgetMs: 300, run });
  const page = await dashboard.open(`/handoffs/${handoffId}`);
  await resolveAs(page, "It did not happen");
  await giveName(page, "Clerk");
  await page.getByText("Resolved by Clerk").waitFor();

  answer({ credited: true });
  await page.getByText("A later result contradicts the resolution").waitFor();
  expect(await region(page, "Resolution").innerText()).toContain("already done");
});

test("markup stays text, in a project that has a handoff and no traces, on a phone", async () => {
  const markup = '</script><img src="x" onerror="console.error(1)">';
  const nowMs = Date.now();
  const entry = {
    ...{ id: randomUUID(), kind: "write", tool: markup, toolVersion: markup, key: markup },
    ...{ argumentsHash: "a", state: "failed", round: 0, mayHaveHappened: false, handedOff: true },
    ...{ createdAtMs: nowMs, updatedAtMs: nowMs, holdMs: 1000 },
    failure: { mode: "permanent", message: markup },
    brief: {
      ...{ queue: markup, arguments: JSON.stringify({ markup }), request: markup, agent: markup },
      history: [{ tool: markup, arguments: markup, outcome: "ok", result: markup }],
      traceId: "a".repeat(32),
    },
  };
  const response = await fetch(`${dashboard.url()}/api/v1/journal`, {
    method: "POST",
    headers: { "content-type": "application/json", "x-belay-project": "untraced" },
    body: JSON.stringify({ version: 1, nowMs, put: [entry] }),
  });
  expect(response.status).toBe(200);

  const page = await dashboard.open("/?project=untraced", PHONE);
  async function expectText() {
    expect(await page.getByRole("main").innerText()).toContain(markup);
    expect(await page.locator("img[onerror]").count()).toBe(0);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
  }
  await navLink(page, "Handoffs 1 open").click();
  await rows(page).waitFor();
  await expectText();
  await rows(page).click();
  await page.getByText("Its trace has not arrived").waitFor();
  await press(page, "Claim");
  await giveName(page, markup);
  await page.getByText(`${markup} claimed it`).waitFor();
  await expectText();
});

test.each([
  ["/handoffs?state=lost", 400],
  ["/handoffs?cursor=nonsense", 400],
  ["/handoffs/123", 400],
  [`/handoffs/${"0".repeat(8)}-0000-4000-8000-${"0".repeat(12)}`, 404],
])("%s gets a %i page", async (path, status) => {
  expect((await fetch(dashboard.url() + path)).status).toBe(status);
});
