import { chromium, type Page } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import which from "which";
import { startBelay } from "../../test-support/belay-process.ts";
import { accessibilityProblems } from "./accessibility.ts";

const ZONE = "Africa/Abidjan";

/**
 * One server and one browser for a test file. A page fails its test if it logs an error, or
 * if axe finds fault with it as the test leaves it.
 */
export function setUpDashboard(args: string[] = []) {
  let belay;
  let browser;
  beforeAll(async () => {
    belay = await startBelay({ args });
    browser = await chromium.launch({
      executablePath: process.env.BELAY_TEST_CHROMIUM ?? (await which("chromium")),
      args: ["--disable-gpu", "--disable-quic"],
    });
  });
  afterAll(async () => {
    await browser?.close();
    await belay?.stop();
  });

  return {
    url: (): string => belay.url,
    printed: (pattern: RegExp) => belay.printed(pattern),

    async send(project: string, request: unknown, headers = {}) {
      const response = await fetch(`${belay.url}/v1/traces`, {
        method: "POST",
        headers: { "content-type": "application/json", "x-belay-project": project, ...headers },
        body: JSON.stringify(request),
      });
      expect([response.status, await response.json()]).toEqual([200, {}]);
    },

    /** Each page is another person's browser. `refusals` are the statuses that it is meant to get. */
    async open(path: string, { timezoneId = ZONE, refusals = [], ...options } = {}): Promise<Page> {
      const page = await browser.newPage({
        baseURL: belay.url,
        timezoneId,
        viewport: { width: 1440, height: 900 },
        ...options,
      });
      page.setDefaultTimeout(15_000);
      const problems: string[] = [];
      page.on("pageerror", (error) => problems.push(error.message));
      page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
      page.on("request", (request) => {
        if (!request.url().startsWith(belay.url)) problems.push(`Requested ${request.url()}`);
      });
      onTestFinished(async () => {
        problems.push(...(await accessibilityProblems(page).finally(() => page.close())));
        expect(problems).toEqual(
          refusals.map((status) => expect.stringContaining(`status of ${status}`)),
        );
      });
      await page.goto(path);
      if (!page.url().includes("/login")) await awaitScript(page, timezoneId);
      return page;
    },
  };
}

/** The server learns the zone from a first page's script, so from here on the page takes clicks. */
export const awaitScript = (page: Page, zone = ZONE) =>
  page.getByText(`Times in ${zone}`).waitFor({ state: "attached" });

/** Retries an assertion on what a page shows, as navigation takes a moment. */
export const eventually = <T>(read: () => T | Promise<T>) => expect.poll(read, { timeout: 15_000 });

export const region = (page: Page, name: string) => page.getByRole("region", { name, exact: true });

export const traceRows = (page: Page) =>
  page.getByRole("table", { name: "Traces" }).locator("tbody tr");

export async function choose(page: Page, select: string, option: string) {
  await page.getByRole("combobox", { name: select }).click();
  await page.getByRole("option", { name: option }).click();
}

/** Answers the question that comes before a person's first change. */
export async function giveName(page: Page, name: string) {
  await page.getByRole("dialog").getByRole("textbox").fill(name);
  await page.keyboard.press("Enter");
}

export const PHONE = { viewport: { width: 375, height: 700 } };
