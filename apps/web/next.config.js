// Next reads this after it has loaded the configuration, and has no option for it.
process.env.NEXT_TELEMETRY_DISABLED = "1";

/** @type {import("next").NextConfig} */
export default {
  agentRules: false,
  poweredByHeader: false,
  images: { unoptimized: true },
  experimental: {
    optimizePackageImports: ["radix-ui"],
    // Next starts at the first request for a page, which would wait while all the others load.
    preloadEntriesOnStart: false,
  },
};
