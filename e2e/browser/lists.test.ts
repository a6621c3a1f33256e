import { text } from "node:stream/consumers";
import { beforeAll, expect, test } from "vitest";
import { accessibilityProblems } from "./test-support/accessibility.ts";
import { eventually, PHONE, region, setUpDashboard, traceRows } from "./test-support/dashboard.ts";
import { call, otlp, run, spanId, traceId } from "./test-support/otlp.ts";

const at = "2021-03-04T12:00:00Z";
const SESSION = "../顧客 7/<b>";
const dashboard = setUpDashboard();

beforeAll(async () => {
  const traces = Array.from({ length: 60 }, (_, index) => {
    const id = index + 1;
    const root = run("support", id === 8 ? "Where is my kettle?" : `Question ${id}`);
    root.attributes["gen_ai.conversation.id"] = id <= 3 ? SESSION : `s${id}`;
    const attributes = { "gen_ai.tool.call.arguments": `{"sku":"K-${id}"}` };
    const error = id <= 3 ? `Order ${id} is locked` : undefined;
    return { id, at, spans: [root, call("orders", { ms: id, error, attributes })] };
  });
  await dashboard.send("shop", otlp(...traces));
});

const rows = (page) => page.locator("[data-list] tbody tr");
const matches = (page) => eventually(() => page.getByTestId("match-count").innerText());
const drawer = (page) => region(page, "Open trace");
const param = (page, name) => eventually(() => new URL(page.url()).searchParams.get(name));

async function filterBy(page, label) {
  await page.getByRole("button", { name: "Filter", exact: true }).click();
  await page.getByRole("option", { name: label, exact: true }).click();
}

test("the list pages, searches and filters, and the back button undoes each", async () => {
  const page = await dashboard.open("/traces?project=shop");
  await matches(page).toBe("60 traces");
  await page.getByRole("link", { name: "Older" }).click();
  await eventually(() => rows(page).count()).toBe(10);

  await filterBy(page, "Call outcome");
  expect(await accessibilityProblems(page)).toEqual([]);
  await page.getByRole("option", { name: "Failed" }).click();
  await matches(page).toBe("3 traces");
  await page.getByRole("searchbox").fill("kettle");
  await page.keyboard.press("Enter");
  await page.getByText("No traces match").waitFor();
  await page.getByRole("button", { name: "Remove the filter: Call outcome" }).click();
  await matches(page).toBe("1 trace");

  await page.goBack();
  await page.goBack();
  await matches(page).toBe("3 traces");
  expect(await page.getByRole("searchbox").inputValue()).toBe("");
});

test("calls narrow by error, duration and payload, and the export holds the same ones", async () => {
  const page = await dashboard.open("/calls?project=shop");
  await filterBy(page, "Error");
  await page.getByRole("option", { name: "Order <n> is locked" }).click();
  await matches(page).toBe("3 calls");
  await page.getByRole("button", { name: "Error Order <n> is locked" }).waitFor();
  await filterBy(page, "Duration");
  await page.keyboard.type("1\n");
  await matches(page).toBe("2 calls");
  await filterBy(page, "Payload");
  await page.keyboard.type("k-3\n");
  await matches(page).toBe("1 call");

  await page.getByRole("button", { name: "Export" }).click();
  const [file] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("menuitem", { name: "JSON" }).click(),
  ]);
  expect(JSON.parse(await text(await file.createReadStream()))).toMatchObject([
    { traceId: traceId(3) },
  ]);
  await page.getByRole("button", { name: "Clear" }).click();
  await matches(page).toBe("60 calls");
});

test("a call opens at its span in a drawer, which j and k move and Esc closes", async () => {
  const page = await dashboard.open("/calls?project=shop");
  await rows(page).nth(46).click();
  await param(page, "span").toBe(spanId(2));
  await drawer(page).getByText("K-14").first().waitFor();
  expect(await accessibilityProblems(page)).toEqual([]);

  await page.keyboard.type("jjjkj");
  await param(page, "trace").toBe(traceId(11));
  const shared = await dashboard.open(page.url(), PHONE);
  await drawer(shared).getByText("50 of 50").waitFor();

  await page.keyboard.press("j");
  await drawer(page).getByText("1 of 10").waitFor();
  await page.keyboard.press("Escape");
  await drawer(page).waitFor({ state: "detached" });
  await page.keyboard.type("j\n");
  await param(page, "trace").toBe(traceId(9));
});

test("a session of any name lists its traces in order", async () => {
  const page = await dashboard.open("/sessions?project=shop&outcome=failed");
  await matches(page).toBe("1 session");
  await rows(page).click();
  await page.getByRole("heading", { level: 1, name: SESSION }).waitFor();
  expect(await traceRows(page).allInnerTexts()).toEqual(
    [1, 2, 3].map((id) => expect.stringContaining(`Question ${id}`)),
  );

  await traceRows(page).first().click();
  await drawer(page).waitFor();
  await page.keyboard.press("Escape");
  await drawer(page).waitFor({ state: "detached" });
  await page.keyboard.press("Escape");
  await page.waitForURL(/\/sessions\?.*outcome=failed/);
});

test("an empty project notices its first trace, and a live list the next", async () => {
  const arrive = (id) => dashboard.send("new", otlp({ id, at, spans: [run("support", "Hello")] }));
  const page = await dashboard.open("/traces?project=new");
  await page.getByText("Waiting for the first one").waitFor();
  expect(await accessibilityProblems(page)).toEqual([]);
  await arrive(1);
  await matches(page).toBe("1 trace");

  await page.getByRole("button", { name: "Live" }).click();
  await param(page, "live").toBe("true");
  await arrive(2);
  await eventually(() => rows(page).count()).toBe(2);
});

test("a dropped file says what was stored, already there and refused, and leads to its traces", async () => {
  const line = (id) => JSON.stringify(otlp({ id, at, spans: [run("support", "Hello")] }));
  const page = await dashboard.open("/?project=dropped");
  const dataTransfer = await page.evaluateHandle(
    (content) => {
      const data = new DataTransfer();
      data.items.add(new File([content], "monday.jsonl"));
      return data;
    },
    [line(1), line(2), line(2), line(0)].join("\r\n"),
  );
  await page.dispatchEvent("main", "dragenter", { dataTransfer });
  await page.getByText("Drop to import into “dropped”").waitFor();
  await page.dispatchEvent("main", "drop", { dataTransfer });

  const dialog = page.getByRole("dialog");
  await eventually(() => dialog.getByRole("definition").allInnerTexts()).toEqual(["2", "1", "1"]);
  expect(await dialog.innerText()).toMatch(/1 span refused: .*line 4/);
  expect(await accessibilityProblems(page)).toEqual([]);
  await dialog.getByRole("link", { name: "View the 2 traces" }).click();
  await matches(page).toBe("2 traces");
});

test("a chosen file that holds no traces is refused with the reason", async () => {
  const page = await dashboard.open("/traces?project=shop", { refusals: [400] });
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    page.getByRole("button", { name: "Import" }).click(),
  ]);
  await chooser.setFiles({
    name: "notes.txt",
    mimeType: "text/plain",
    buffer: Buffer.from("milk, eggs"),
  });
  await eventually(() => page.getByRole("dialog").getByRole("alert").innerText()).toMatch(
    /Not imported.*OTLP/s,
  );
});
