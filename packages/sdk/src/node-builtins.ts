import type * as AsyncHooks from "node:async_hooks";

/**
 * Undefined where there is no Node. It is looked up and not imported, so that the core loads, and
 * bundles, for any runtime.
 */
export const asyncHooks: typeof AsyncHooks | undefined =
  globalThis.process?.getBuiltinModule?.("node:async_hooks");
