import axe from "axe-core";
import type { Page } from "playwright-core";

/** What axe finds wrong with the page as it stands: one line for each element, at any severity. */
export async function accessibilityProblems(page: Page): Promise<string[]> {
  // A page that is fading, as it does while the next one loads, has too little contrast.
  await page.getByRole("progressbar").waitFor({ state: "detached" });
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() =>
    globalThis.axe.run({ resultTypes: ["violations"] }),
  );
  return violations.flatMap(({ id, nodes }) =>
    nodes.map(({ html, failureSummary }) => `${id}: ${html.slice(0, 200)}\n${failureSummary}`),
  );
}
