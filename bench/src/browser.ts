import { execSync } from "node:child_process";
import { type Browser, chromium, type Page } from "playwright-core";
import { TIME_ZONE } from "./reads/catalogue.ts";
import { percentilesOf } from "./reads/time-reads.ts";

const FIND_CHROMIUM = "command -v chromium || command -v chromium-headless-shell";
const SAMPLES = 10;
/** A page that has not changed for this long has finished. */
const QUIET_MS = 700;

/** Runs in the page. Notes each press, and the end of each frame that shows a change. */
const WATCH = `
  const marks = (window.marks = { pressed: 0, changed: 0, drawn: 0 });
  for (const type of ["pointerup", "keydown"]) {
    addEventListener(type, ({ timeStamp }) => (marks.pressed = timeStamp), true);
  }
  const hasMarks = ({ parentElement }) =>
    parentElement.querySelector("[data-bars], [data-line] path") && parentElement.querySelector("text");
  new MutationObserver(() => {
    marks.changed = performance.now();
    const plots = [...document.querySelectorAll("[role=application]")];
    const isDrawn = plots.length > 0 && plots.every(hasMarks);
    requestAnimationFrame(() => setTimeout(() => {
      marks.changed = performance.now();
      if (isDrawn) marks.drawn ||= marks.changed;
    }));
  }).observe(document, { subtree: true, childList: true, attributes: true, characterData: true });`;

/** In milliseconds. The server must have served no page yet. */
export async function timeBrowser(url: string) {
  const browser = await chromium.launch({
    executablePath: execSync(FIND_CHROMIUM, { encoding: "utf8" }).trim(),
    args: ["--disable-gpu"],
  });
  const coldOverview = () =>
    onPage(browser, url, "/", (page) => page.evaluate<number>("marks.drawn"));
  try {
    // A browser's own first page is slow, whatever it shows.
    await onPage(browser, url, "/api/health", async () => {});
    return {
      "overview drawn, as the server's first page": percentilesOf([await coldOverview()]),
      "overview drawn, with an empty cache": await sample(coldOverview),
      "overview filtered by agent": await onPage(browser, url, "/", (page) =>
        sample(async (index) => {
          await page.getByRole("combobox", { name: "Agent" }).click();
          return timeChange(page, () =>
            page
              .getByRole("option")
              .nth(1 + (index % 2))
              .click(),
          );
        }),
      ),
      "calls filtered by tool": await onPage(browser, url, "/calls", (page) =>
        sample(async (index) => {
          await page.getByRole("button", { name: /^Tool/ }).click();
          return timeChange(page, () =>
            page
              .getByRole("option")
              .nth(1 + index)
              .click(),
          );
        }),
      ),
      "traces searched": await onPage(browser, url, "/traces", (page) =>
        sample(async (index) => {
          await page.getByRole("searchbox").fill(`user-${10 + index}`);
          return timeChange(page, () => page.keyboard.press("Enter"));
        }),
      ),
    };
  } finally {
    await browser.close();
  }
}

async function sample(time: (index: number) => Promise<number>) {
  const times: number[] = [];
  while (times.length < SAMPLES) times.push(await time(times.length));
  return percentilesOf(times);
}

/** Each page has a cache of its own. Its viewer has been here before, so the zone is known. */
async function onPage<Result>(
  browser: Browser,
  url: string,
  path: string,
  use: (page: Page) => Promise<Result>,
): Promise<Result> {
  const page = await browser.newPage({
    timezoneId: TIME_ZONE,
    viewport: { width: 1440, height: 900 },
  });
  await page.context().addCookies([{ name: "belay-time-zone", value: TIME_ZONE, url }]);
  await page.addInitScript(WATCH);
  await page.goto(url + path);
  await untilQuiet(page, path === "/" ? "marks.drawn" : "true");
  return use(page).finally(() => page.close());
}

/** From the press until the last frame that it changes. */
async function timeChange(page: Page, press: () => Promise<void>): Promise<number> {
  await untilQuiet(page, "true");
  const before = JSON.stringify(page.url());
  await press();
  await untilQuiet(page, `location.href !== ${before}`);
  return page.evaluate<number>("marks.changed - marks.pressed");
}

async function untilQuiet(page: Page, condition: string): Promise<void> {
  const isOver = `${condition} && performance.now() - marks.changed > ${QUIET_MS}`;
  while (!(await page.evaluate<boolean>(isOver))) await page.waitForTimeout(QUIET_MS / 2);
}
