import type * as AsyncHooks from "node:async_hooks";
import type * as Crypto from "node:crypto";
import type * as Diagnostics from "node:diagnostics_channel";
import type * as Fs from "node:fs";
import type * as Path from "node:path";

export interface NodeBuiltins {
  asyncHooks: typeof AsyncHooks;
  readonly crypto: typeof Crypto;
  diagnostics: typeof Diagnostics;
  fs: typeof Fs;
  path: typeof Path;
}

const load = globalThis.process?.getBuiltinModule;

/**
 * Undefined where there is no Node. They are looked up and not imported, so that the core loads,
 * and bundles, for any runtime.
 */
export const node: NodeBuiltins | undefined = load && {
  asyncHooks: load("node:async_hooks"),
  // It takes milliseconds to load, and only writes need it.
  get crypto() {
    return load("node:crypto");
  },
  diagnostics: load("node:diagnostics_channel"),
  fs: load("node:fs"),
  path: load("node:path"),
};

export function fromEnv(name: string): string | undefined {
  return globalThis.process?.env?.[name]?.trim() || undefined;
}
