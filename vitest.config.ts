import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

/** These leave no global state behind, so their files can share a process and its loaded modules. */
const CORE = "packages/{ingest,insights,store}/src/**/*.test.ts";
/** But these mock modules. */
const EMBEDDED = "packages/store/src/database/embedded/*.test.ts";

export default defineConfig({
  test: {
    // Tests start real databases, servers and browsers, often on small machines.
    testTimeout: 60_000,
    hookTimeout: 120_000,
    // The default is one worker on two cores, and they spend much of their time waiting.
    maxWorkers: Math.max(3, availableParallelism() - 1),
    execArgv: [
      // Optimising PostgreSQL's WebAssembly costs more than a test file's short use of it saves.
      "--wasm-tiering-budget=2000000000",
      // Fewer collections, and none that spreads over cores that are busy already.
      "--min-semi-space-size=32",
      "--max-semi-space-size=32",
      "--single-threaded-gc",
    ],
    // Built packages load natively. Through Vite, they load and run much more slowly.
    server: { deps: { external: [/\/(packages|apps)\/[^/]+\/dist\//, /\/examples\/dist\//] } },
    projects: [
      {
        extends: true,
        test: { name: "core", include: [CORE], exclude: [EMBEDDED], isolate: false },
      },
      {
        extends: true,
        test: {
          name: "unit",
          include: [
            "{packages/!(ingest|insights|store),apps/*}/src/**/*.test.ts",
            EMBEDDED,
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
      {
        extends: true,
        test: { name: "process", include: ["e2e/{process,docs,formats}/**/*.test.ts"] },
      },
      { extends: true, test: { name: "browser", include: ["e2e/browser/**/*.test.ts"] } },
      { extends: true, test: { name: "packages", include: ["e2e/packages/**/*.test.ts"] } },
      { extends: true, test: { name: "corpus", include: ["e2e/corpus/**/*.test.ts"] } },
    ],
  },
});
