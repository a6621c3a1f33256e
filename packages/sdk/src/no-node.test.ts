import { join } from "node:path";
import { EdgeVM } from "@edge-runtime/vm";
import { rolldown } from "rolldown";
import { expect, it } from "vitest";

it("runs where there are only Web APIs, and imports nothing but the OpenTelemetry API", async () => {
  const entry = `export * from ${JSON.stringify(join(import.meta.dirname, "index.ts"))};
    export * from ${JSON.stringify(join(import.meta.dirname, "testing/index.ts"))};`;
  const bundle = await rolldown({
    input: "entry",
    platform: "browser",
    plugins: [
      {
        resolveId: (id) => (id === "entry" ? id : null),
        load: (id) => (id === "entry" ? entry : null),
      },
    ],
  });
  const [{ code, imports, moduleIds }] = (await bundle.generate({ format: "iife", name: "belay" }))
    .output;
  expect(imports).toEqual([]);
  expect(moduleIds.filter((id) => /node_modules\/(?!@opentelemetry\/api\/)/.test(id))).toEqual([]);

  const printed = await new EdgeVM().evaluate(`${code};
    (async () => {
      const { spans } = belay.recordSpans();
      const tool = belay.defineTool({ name: "t", effect: "read", strategies: [
        { name: "slow", timeoutMs: 5, run: (_, { signal }) => belay.sleep(60_000, signal) },
        { name: "refused", run: () => new Response(null, { status: 403 }) },
        { name: "good", run: () => belay.partial("x".repeat(30_000)) },
        belay.lastGood({ scope: "shared" }),
      ] });
      const result = await belay.traceAgent({ name: "agent" }, () => tool.callJson("{}"));
      const failures = result.attempts.map(({ failure }) => failure?.mode);
      return JSON.stringify([typeof process, failures, belay.toModelOutput(result).cut.pages, spans.length]);
    })()`);
  expect(JSON.parse(printed)).toEqual(["undefined", ["timeout", "permanent", null], 2, 5]);
});
