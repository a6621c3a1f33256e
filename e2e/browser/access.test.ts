import { expect, it } from "vitest";
import { accessibilityProblems } from "./test-support/accessibility.ts";
import { awaitScript, eventually, region, setUpDashboard } from "./test-support/dashboard.ts";
import { call, otlp, run, traceId } from "./test-support/otlp.ts";

const dashboard = setUpDashboard(["--login"]);
const PASSWORD = "a long enough password";
const TRACE = `/traces/${traceId(1)}?project=shop`;

const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const textOf = (locator) => eventually(() => locator.innerText());

async function enter(page, email, password, action) {
  await page.getByLabel("Email").fill(email);
  await page.getByLabel("Password").fill(password);
  await press(page, action);
}

it("takes a team from the setup token to a viewer who sees traces and nothing of an admin's", async () => {
  const [, token] = await dashboard.printed(/Setup token: (\S+)/);
  const admin = await dashboard.open(`/login?next=/settings%3Fproject=shop#token=${token}`);
  await enter(admin, "admin@example.com", PASSWORD, "Create the admin");
  await awaitScript(admin);

  await press(admin, "Create key");
  await admin.getByLabel("Name", { exact: true }).fill("Checkout agent");
  await press(admin, "Create");
  const key = await admin
    .getByRole("dialog")
    .getByText(/^belay_/)
    .innerText();
  await press(admin, "Done");
  const spans = [run("shopper", "Any left?"), call("stock")];
  const trace = { id: 1, at: "2020-01-01T00:00:00Z", spans };
  await dashboard.send("shop", otlp(trace), { authorization: `Bearer ${key}` });
  expect(await (await admin.request.get(admin.url())).text()).not.toContain(key);

  await press(admin, "Add user");
  await enter(admin, "viewer@example.com", PASSWORD, "Add");
  await textOf(region(admin, "Users")).toMatch(/viewer@example.com\s+Viewer/);

  await admin.getByLabel("Traces (days)").fill("30");
  await admin.keyboard.press("Enter");
  await textOf(admin.getByRole("dialog")).toContain("That is 1 trace today.");
  await press(admin, "Cancel");

  const viewer = await dashboard.open(TRACE, { refusals: [401] });
  expect(await viewer.locator("body").innerText()).not.toMatch(/shop|Traces/);
  await enter(viewer, "viewer@example.com", "not the password", "Sign in");
  await textOf(viewer.getByRole("main").getByRole("alert")).toMatch(/password is wrong/);
  expect(await accessibilityProblems(viewer)).toEqual([]);
  await enter(viewer, "viewer@example.com", PASSWORD, "Sign in");
  await awaitScript(viewer);
  expect(viewer.url()).toBe(dashboard.url() + TRACE);
  await textOf(region(viewer, "Feedback")).toContain("Only an operator or admin");
  expect(await viewer.getByRole("button", { name: "Delete" }).count()).toBe(0);
  // The HTML holds the page's whole RSC payload.
  const settings = await (await viewer.request.get("/settings?project=shop")).text();
  expect(settings).toContain("Retention");
  expect(settings).not.toMatch(/admin@example|Checkout agent|belay_/);
  const elsewhere = await viewer.request.get("/login?next=//example.com", { maxRedirects: 0 });
  expect(elsewhere.headers().location).toBe("/");

  await press(viewer, "Account: viewer@example.com");
  await viewer.getByRole("menuitem", { name: "Sign out" }).click();
  await viewer.getByRole("heading", { name: "Sign in to Belay" }).waitFor();
  expect((await viewer.request.get("/api/v1/summary")).status()).toBe(401);
});

it("keeps typed text through an ended session, signs it with the user, and deletes a trace", async () => {
  const page = await dashboard.open(TRACE, { refusals: [401] });
  await enter(page, "admin@example.com", PASSWORD, "Sign in");
  await awaitScript(page);
  await press(page, "Success");
  await page.getByLabel("Comment").fill("It found the stock");
  await page.request.post("/api/v1/logout");
  await page.getByText("Waterfall", { exact: true }).click();
  await page.getByRole("treeitem").last().click();
  await page.getByText("Reload to sign in again").first().waitFor();

  await press(page, "Save feedback");
  await enter(page, "admin@example.com", PASSWORD, "Sign in");
  await press(page, "Save feedback");
  await textOf(region(page, "Feedback")).toMatch(/admin@example.com called it.*found the stock/s);

  await press(page, "Delete this trace");
  await press(page, "Delete");
  await textOf(page.getByRole("main")).toMatch(/No traces in “shop” yet.*BELAY_API_KEY/s);
});
