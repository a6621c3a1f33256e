import { Webhook } from "standardwebhooks";
import { expect, it } from "vitest";
import { startReceiver } from "../../packages/server/src/test-support/receiver.ts";
import { choose, eventually, region, setUpDashboard } from "./test-support/dashboard.ts";
import { call, otlp, run } from "./test-support/otlp.ts";

const dashboard = setUpDashboard();

it("sets an objective, a time zone and a webhook, whose secret signs a test", async () => {
  const at = new Date().toISOString();
  const traces = Array.from({ length: 50 }, (_, n) => ({
    id: n + 1,
    at,
    spans: [run("shopper", "Any left?"), call("stock", { error: n === 0 ? "Down." : undefined })],
  }));
  await dashboard.send("shop", otlp(...traces));
  const receiver = await startReceiver();
  const page = await dashboard.open("/objectives?project=shop");
  const press = (name) => page.getByRole("button", { name, exact: true }).click();
  const textOf = (name) => eventually(() => region(page, name).innerText());

  await press("Add objective");
  await page.getByLabel("Tool name").fill("stock");
  await page.getByLabel("Succeed at least").fill("95");
  await press("Add");
  await textOf("Objectives").toMatch(/Met.*95% of calls succeed.*98%.*50 calls.*60%.*0\.4×/s);
  await press("Remove this objective of stock");
  await press("Remove");
  await textOf("Objectives").toContain("No objectives yet");

  await page.getByRole("link", { name: "Choose where alerts go" }).click();
  await page.getByRole("combobox", { name: "Zone" }).fill("Asia/Kolkata");
  await page.keyboard.press("Enter");
  const settings = async () => (await page.request.get("/api/v1/settings?project=shop")).json();
  await eventually(settings).toMatchObject({ timeZone: "Asia/Kolkata" });

  await press("Add destination");
  await choose(page, "Kind", "Signed webhook");
  await page.getByLabel("Name", { exact: true }).fill("Pager");
  await page.getByLabel("URL").fill(receiver.url);
  await page.getByLabel("New handoffs").check();
  await page.getByLabel("Queues").fill("payments, support");
  await press("Add");
  const secret = await page.getByText(/^whsec_/).innerText();
  await press("Done");
  await press("Send a test");
  await textOf("Destinations").toMatch(/New handoffs in payments, support.*Delivered test/s);

  const [{ body, headers }] = receiver.requests;
  expect(new Webhook(secret).verify(body, headers)).toMatchObject({ type: "test" });
  expect(await (await page.request.get(page.url())).text()).not.toMatch(/whsec_|s3cret/);
});
