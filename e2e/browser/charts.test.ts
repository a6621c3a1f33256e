import { beforeAll, expect, test } from "vitest";
import { choose, eventually, PHONE, region, setUpDashboard } from "./test-support/dashboard.ts";
import { call, otlp, run } from "./test-support/otlp.ts";
import { findPoint, plotOf, pointAt } from "./test-support/plots.ts";

const dashboard = setUpDashboard();
const RANGE = "project=shop&from=2021-03-04T10:00Z&to=2021-03-04T10:10Z";
const ODD_NAMES = [
  "pay/退款 v2",
  "100% %2F %zz",
  "..",
  "~.",
  "a.json?b#c",
  "<img src=x onerror=alert(1)>",
];

/** A run with one call. Each try is a strategy and how it failed. */
function priced(id, time, tries, { agent = "clerk", version = "1", skip = false } = {}) {
  const [servedBy, lastFailure] = tries.at(-1);
  const fellBack = servedBy === "cache";
  const root = run(agent, `Request ${id}`);
  root.attributes["belay.run.outcome"] = lastFailure ? "failed" : "completed";
  root.attributes["belay.run.success"] = !lastFailure;
  const verdict = (failure) => ({
    "belay.outcome": failure ? "failed" : "ok",
    "belay.completeness": failure ? 0 : 1,
    ...(failure && { "belay.failure": failure }),
  });
  const skipped = { "belay.strategy": "live", "belay.skip.reason": "circuit_open" };
  const whole = call("prices", {
    events: skip ? [{ name: "belay.skip", start: 0, attributes: skipped }] : [],
    attributes: {
      ...verdict(lastFailure),
      "belay.effect": "read",
      "belay.tool.version": version,
      "belay.fallback.activated": fellBack,
      "belay.fallback.served": fellBack && !lastFailure,
      ...(!lastFailure && { "belay.served_by": servedBy }),
    },
  });
  const attempts = tries.map(([strategy, failure], index) => ({
    id: 3 + index,
    parent: 2,
    name: `attempt ${strategy}`,
    start: index,
    ms: failure === "timeout" ? 2000 : 40,
    error: failure && (failure === "timeout" ? `No answer for sku-${id}` : "<b>HTTP 503</b>"),
    attributes: {
      ...verdict(failure),
      "belay.tool": "prices",
      "belay.strategy": strategy,
      "belay.tier": strategy === "live" ? 0 : 1,
      "belay.attempt": 1,
      "belay.timeout_ms": 2000,
    },
  }));
  return { id, at: `2021-03-04T${time}Z`, spans: [root, whole, ...attempts] };
}

beforeAll(async () => {
  const timedOut = [["live", "timeout"], ["cache"]];
  await dashboard.send(
    "shop",
    otlp(
      priced(1, "09:55", [["live"]]),
      priced(2, "09:56", [["live"]]),
      priced(3, "10:01", [["live"]], { agent: "buyer" }),
      priced(4, "10:01", [["live", "transient"], ["live", "transient"], ["live"]]),
      priced(5, "10:05", timedOut, { version: "2" }),
      priced(6, "10:05", timedOut, { version: "2" }),
      priced(7, "10:08", [["cache", "transient"]], { version: "2", skip: true }),
    ),
  );
  const traces = ODD_NAMES.map((name, index) => ({
    id: index + 1,
    at: "2021-03-04T10:00Z",
    spans: [run(name, "Hello"), call(name)],
  }));
  await dashboard.send("odd", otlp(...traces));
});

const flat = (text) => text.replace(/\s+/g, " ").trim();
const texts = async (locator) => (await locator.allInnerTexts()).map(flat);
const tiles = (page) => texts(page.getByRole("list", { name: "Totals" }).getByRole("listitem"));
const rows = (page, name) => texts(page.getByRole("table", { name }).locator("tbody tr"));
const matches = (page) => eventually(() => page.getByTestId("match-count").innerText());

test("the overview compares with the period before, leads with trouble, and narrows to an agent", async () => {
  const page = await dashboard.open(`/?${RANGE}`);
  expect(await tiles(page)).toEqual(
    expect.arrayContaining([
      expect.stringMatching(/^Tool calls 5 Up 150% from 2 in the period before/),
      expect.stringMatching(/^Fallback rate 60% Up 60 pt from 0% .* 3 started 2 served/),
    ]),
  );
  const concerns = await texts(region(page, "Needs attention").getByRole("listitem"));
  expect([concerns[0], concerns[2]]).toEqual([
    "prices 1 call failed 20%",
    "prices 3 calls fell back 60%",
  ]);

  await choose(page, "Agent", "buyer");
  await region(page, "Needs attention").getByText("Nothing stands out").waitFor();
  expect(await rows(page, "Tools")).toEqual([expect.stringMatching(/^prices 1 0% 0% 100%/)]);
});

test("a period that the project had barely reached is not compared with", async () => {
  const page = await dashboard.open("/?project=shop&from=2021-03-04T09:56Z&to=2021-03-04T10:10Z");
  expect((await tiles(page))[1]).toBe("Tool calls 6 10 attempts");
});

test("a plot's bars and labels stand where its crosshair reads them, within the card", async () => {
  const page = await dashboard.open(`/?${RANGE}`);
  const card = region(page, "Failure modes");
  const bars = card.locator("[data-bars]").first();
  // A series is one path, so its first bar is measured by leaving out the others.
  const bar = await bars.evaluate((path) => {
    path.setAttribute("d", path.getAttribute("d").split("Z")[0]);
    return path.getBoundingClientRect().toJSON();
  });
  const [plot, frame] = [
    await plotOf(page, "Failure modes").boundingBox(),
    await card.boundingBox(),
  ];
  // The second of ten minutes.
  expect(Math.abs(bar.x + bar.width / 2 - (plot.x + 0.15 * plot.width))).toBeLessThan(1.5);
  expect(bar.y + bar.height).toBeCloseTo(plot.y + plot.height, 0);
  const label = await card.locator("svg text", { hasText: "10:08" }).boundingBox();
  expect(Math.abs(label.x + label.width / 2 - (plot.x + 0.8 * plot.width))).toBeLessThan(1.5);
  expect(label.y + label.height).toBeLessThan(frame.y + frame.height);
});

test("the charts share a crosshair, a click opens a point's calls, and a drag zooms", async () => {
  const page = await dashboard.open(`/?${RANGE}`);
  const failures = plotOf(page, "Failure modes");
  await pointAt(failures, 0.55);
  await eventually(() => texts(page.getByRole("status"))).toEqual([
    "Mar 4, 2021, 10:05 – 10:06 Timeout 2 Open 2 calls",
  ]);
  expect(flat(await plotOf(page, "Fallback activation rate").innerText())).toContain(
    "Activated 100%",
  );
  await page.mouse.down();
  await page.mouse.up();
  await matches(page).toBe("2 calls");

  await page.goBack();
  await pointAt(failures, 0.85);
  await page.mouse.down();
  await pointAt(failures, 0.45);
  await page.mouse.up();
  await page.getByRole("button", { name: "Time range: Mar 4, 2021, 10:04 – 10:09" }).waitFor();
  expect((await tiles(page))[1]).toMatch(/^Tool calls 3 /);
  await page.getByRole("link", { name: "Reset zoom" }).click();
  await page.getByRole("button", { name: "Time range: All time" }).waitFor();
});

test("a tool's page has its funnel, errors, timeouts and versions", async () => {
  const page = await dashboard.open(`/tools/prices?${RANGE}`);
  expect(await rows(page, "Chain")).toEqual([
    expect.stringMatching(/^1 live 4 80% 2 40% 2 40% 2 timeout 1 20% 1 circuit open Open /),
    expect.stringMatching(/^2 cache 3 60% 2 40% 1 20% 1 transient 0 Closed /),
  ]);
  expect(await texts(region(page, "Errors").getByRole("listitem"))).toEqual(
    expect.arrayContaining([
      expect.stringMatching(/^No answer for <n> First seen Mar 4, 2021, 10:05:00 .* 2 calls$/),
      expect.stringMatching(/^<b>HTTP 503<\/b> First seen Mar 4, 2021, 10:01:00 .* 2 calls$/),
    ]),
  );
  await region(page, "Strategy live").getByText("Timeout 2 s").waitFor();
  expect((await rows(page, "Versions"))[0]).toMatch(/^2 3 Up 33.3 pt from 0% in version 1 33.3%/);

  await choose(page, "Version", "1");
  await eventually(() => rows(page, "Chain")).toEqual([
    expect.stringMatching(/^1 live 2 100% 2 100%/),
  ]);
});

test("an agent's success follows feedback", async () => {
  await fetch(`${dashboard.url()}/api/v1/traces/${"4".padStart(32, "0")}/feedback?project=shop`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: '{"success": false}',
  });
  const page = await dashboard.open(`/agents/clerk?${RANGE}`);
  expect((await tiles(page))[1]).toMatch(/^Success 50% Down 50 pt .* 2 yes 2 no$/);
  await page.getByRole("link", { name: "2 no", exact: true }).click();
  await matches(page).toBe("2 traces");
});

/** A link whose text has one whole number, and no unit. */
const COUNT = /^(?:[A-Za-z ]+ )?(\d+)(?: (?!ms$|s$|attempt)[a-z ]+| (?:Up|Down) .*)?$/;
const NOT_ROWS = /^(?:Tokens|Steps)/;

test.each([
  ["/", 15],
  ["/tools/prices", 25],
  ["/agents/clerk", 8],
])("every count on %s is the length of the list that it opens", async (path, atLeast) => {
  const page = await dashboard.open(`${path}?${RANGE}`);
  const links = await page
    .locator("main a:is([href^='/calls?'], [href^='/traces?'])")
    .evaluateAll((all) => all.map((link) => [link.textContent, link.getAttribute("href")]));
  const counts = links.flatMap(([text, href]) => {
    const [, count] = (!NOT_ROWS.test(text) && COUNT.exec(flat(text))) || [];
    return count ? { text: flat(text), href, count: Number(count) } : [];
  });
  expect(counts.length).toBeGreaterThanOrEqual(atLeast);
  for (const link of counts) {
    const response = await fetch(`${dashboard.url()}/api/v1${link.href.replace("?", "/count?")}`);
    expect({ ...link, count: (await response.json()).count }).toEqual(link);
  }
});

test.each([
  ["/", "Calls", "2 calls"],
  ["/", "Completeness", "2 calls"],
  ["/agents/clerk", "Run outcomes", "1 trace"],
  ["/tools/prices", "Activation of cache", "2 calls"],
  ["/tools/prices", "Completeness of cache", "1 call"],
  ["/tools/prices", "Latency of cache", "3 calls"],
  ["/tools/prices", "Trend of No answer", "2 calls"],
])("on %s, a point of “%s” opens as many rows as it says", async (path, title, count) => {
  const page = await dashboard.open(`${path}?${RANGE}`);
  const plot = page.getByRole("application", { name: new RegExp(`^${title}`) });
  expect(await findPoint(plot)).toContain(`Open ${Number.parseInt(count, 10)} `);
  await page.keyboard.press("Enter");
  await matches(page).toBe(count);
});

test("any name works in the palette, a page's address and the API", async () => {
  const page = await dashboard.open("/?project=odd");
  for (const name of ODD_NAMES) {
    for (const group of ["Agents", "Tools"]) {
      await page.keyboard.press("Control+k");
      await page
        .getByRole("group", { name: group })
        .getByRole("option", { name, exact: true })
        .click();
      await page.waitForURL(`**/${group.toLowerCase()}/*`);
      await page.getByRole("heading", { level: 1, name, exact: true }).waitFor();
      const { pathname, search } = new URL(page.url());
      const answer = await fetch(`${dashboard.url()}/api/v1${pathname}${search}`);
      expect((await answer.json()).name).toBe(name);
      expect((await fetch(page.url())).status).toBe(200);
      await eventually(() => page.title()).toBe(`${name} · Belay`);
    }
  }
  await page.keyboard.press("Escape");
  await page.getByRole("heading", { level: 1, name: "Overview" }).waitFor();
});

test.each(["/tools/prices", "/agents/clerk"])(
  "%s fits a phone, and says when it is empty",
  async (path) => {
    const page = await dashboard.open(`${path}?project=shop&range=1h`, {
      ...PHONE,
      colorScheme: "dark",
    });
    await page.getByRole("link", { name: "Show all time" }).click();
    await page.getByRole("application").first().waitFor();
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
    expect((await fetch(`${dashboard.url()}${path}-missing?project=shop`)).status).toBe(404);
  },
);
