import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    // Tests start real databases, servers and browsers, often on small machines.
    testTimeout: 60_000,
    hookTimeout: 120_000,
    // The default is one worker on two cores, and they spend much of their time waiting.
    maxWorkers: Math.max(3, availableParallelism() - 1),
    // Optimising PostgreSQL's WebAssembly costs more than a test file's short use of it saves.
    execArgv: ["--wasm-tiering-budget=2000000000"],
    projects: [
      {
        extends: true,
        test: {
          name: "unit",
          include: [
            "{packages,apps}/*/src/**/*.test.ts",
            "{examples,bench}/src/**/*.test.ts",
            "scripts/*.test.ts",
          ],
        },
      },
      {
        extends: true,
        test: {
          name: "integrations",
          include: ["integrations/src/**/*.test.ts"],
          setupFiles: ["integrations/src/test-support/no-telemetry.ts"],
          globalSetup: ["integrations/src/test-support/shared-belay.ts"],
        },
      },
      { extends: true, test: { name: "process", include: ["e2e/{process,docs}/**/*.test.ts"] } },
      { extends: true, test: { name: "browser", include: ["e2e/browser/**/*.test.ts"] } },
      { extends: true, test: { name: "packages", include: ["e2e/packages/**/*.test.ts"] } },
      { extends: true, test: { name: "corpus", include: ["e2e/corpus/**/*.test.ts"] } },
    ],
  },
});
