/** Other instrumentations' real traces, in the browser. BELAY_CORPUS names their folder. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { region, setUpDashboard } from "../browser/test-support/dashboard.ts";

const corpus = process.env.BELAY_CORPUS;
const folder = join(corpus ?? "", "traces");
const samples = corpus ? JSON.parse(readFileSync(join(folder, "expected.json"), "utf8")) : [];

describe.skipIf(!corpus)("a trace from another instrumentation", () => {
  const dashboard = setUpDashboard();

  it.each(samples)("$file reads as steps that agree with its figures", async ({ file }) => {
    const api = (path, init?) => fetch(`${dashboard.url()}/api/v1/${path}?project=${file}`, init);
    await api("import", { method: "POST", body: readFileSync(join(folder, file)) });
    const { traces } = await (await api("traces")).json();
    expect(traces.length).toBeGreaterThan(0);

    for (const trace of traces) {
      const page = await dashboard.open(`/traces/${trace.traceId}?project=${file}`);
      const lines = page.getByRole("list", { name: "Steps" }).locator("button[aria-expanded]");
      expect(await lines.filter({ hasText: /^Step \d/ }).count()).toBe(trace.steps);
      expect(await lines.count()).toBe(trace.steps + trace.toolCalls);
      expect(trace.steps).toBe(trace.modelCalls);
      if (trace.steps === 0) continue;
      expect(await region(page, "Request").innerText()).toMatch(/^Request\n+[^[{]/);

      const details = region(page, "Span details");
      await lines
        .filter({ hasText: /^Step \d/ })
        .first()
        .click();
      await details.getByText("User", { exact: true }).first().waitFor();
      if (trace.toolCalls === 0) continue;
      await lines
        .filter({ hasNotText: /^Step \d/ })
        .first()
        .click();
      await details.getByRole("heading", { name: "Arguments" }).waitFor();
      await details.getByRole("heading", { name: "What the model was told" }).waitFor();
      expect(await details.getByText("Raw error").count()).toBe(Math.min(trace.failedCalls, 1));
    }
  });
});
