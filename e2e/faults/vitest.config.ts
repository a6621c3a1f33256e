import { defineConfig } from "vitest/config";

// Apart from the other tests, since it takes many minutes.
export default defineConfig({
  test: {
    root: import.meta.dirname,
    testTimeout: 1_200_000,
    hookTimeout: 120_000,
    fileParallelism: false,
    reporters: "verbose",
  },
});
