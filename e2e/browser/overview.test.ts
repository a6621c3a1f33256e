import { beforeAll, expect, test } from "vitest";
import {
  choose,
  eventually,
  PHONE,
  region,
  setUpDashboard,
  traceRows,
} from "./test-support/dashboard.ts";
import { call, otlp, run } from "./test-support/otlp.ts";

const dashboard = setUpDashboard();

beforeAll(async () => {
  const orders = [run("support", "Where is my parcel?"), call("orders", { ms: 20 })];
  const refund = [run("support", "Refund me"), call("pay/退款 v2", { ms: 900, error: "Declined" })];
  await dashboard.send(
    "archive",
    otlp(
      { id: 1, at: "2021-03-04T20:00:05Z", spans: orders },
      { id: 2, at: "2021-03-06T10:00:00Z", spans: orders },
      { id: 3, at: "2021-03-09T10:00:00Z", spans: refund },
    ),
  );
});

const toolNames = (page) =>
  page.getByRole("table", { name: "Tools" }).locator("tbody td:first-child").allInnerTexts();

test("an empty project says how to send a trace, and points to a project that has some", async () => {
  const page = await dashboard.open("/");
  await page.getByRole("heading", { level: 1, name: "No traces in “default” yet" }).waitFor();
  await page.getByText(`OTEL_EXPORTER_OTLP_ENDPOINT=${dashboard.url()}`).waitFor();

  await page.getByRole("link", { name: "Open archive" }).click();
  await eventually(() => toolNames(page)).toEqual(["orders", "pay/退款 v2"]);
});

test("old traces are charted without choosing a range, as dots between gaps", async () => {
  const page = await dashboard.open("/");
  await choose(page, "Project", "archive");
  await page.getByRole("button", { name: "Time range: All time" }).waitFor();

  const dots = region(page, "Fallback activation rate").locator("[data-line]");
  await eventually(() => dots.last().locator("circle").count()).toBe(3);
  expect(await region(page, "Completeness").innerText()).toContain("None of these calls reports");
});

test("the tool table sorts, and a figure opens the calls behind it", async () => {
  const page = await dashboard.open("/?project=archive");
  await page.getByRole("link", { name: "p95", exact: true }).click();
  await eventually(() => toolNames(page)).toEqual(["pay/退款 v2", "orders"]);

  await page.getByRole("table", { name: "Tools" }).getByRole("link", { name: "100%" }).click();
  await eventually(() => page.getByTestId("match-count").innerText()).toBe("1 call");
});

test("times are shown and entered in the viewer's zone", async () => {
  const page = await dashboard.open("/traces?project=archive", { timezoneId: "Asia/Tokyo" });
  await page.getByText("Mar 5, 2021, 05:00:05").waitFor();

  await page.getByRole("button", { name: "Time range" }).click();
  await page.getByLabel("From").fill("2021-03-05T05:00");
  await page.getByLabel("To", { exact: true }).fill("2021-03-05T05:01");
  await page.getByRole("button", { name: "Apply" }).click();
  await eventually(() => traceRows(page).count()).toBe(1);
});

test.each([
  ["/?project=archive&from=yesterday", 400, "from: must be an ISO 8601 date"],
  ["/?project=archive&sort=colour", 400, "sort: use one of"],
  ["/?project=a%20b", 400, "project: must be 1 to 64"],
  ["/traces?project=archive&outcome=great", 400, "outcome: must be one of"],
  ["/traces?project=archive&cursor=nonsense", 400, "cursor"],
  ["/traces/123?project=archive", 400, "trace id: must be 32 hexadecimal digits"],
  [`/traces/${"f".repeat(32)}?project=archive`, 404, "has no trace"],
])("%s gets a %i page that says what is wrong", async (path, status, message) => {
  const response = await fetch(dashboard.url() + path);
  expect(response.status).toBe(status);
  const [main] = /<main.*<\/main>/s.exec(await response.text()) ?? [];
  expect(main).toContain(message);
});

test("a path with a broken escape gets a 400", async () => {
  expect((await fetch(`${dashboard.url()}/traces/%zz`)).status).toBe(400);
});

test.each(["/", "/traces", `/traces/${"3".padStart(32, "0")}`])(
  "%s fits the width of a phone",
  async (path) => {
    const page = await dashboard.open(`${path}?project=archive`, PHONE);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
  },
);
