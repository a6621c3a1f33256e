import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { root, run } from "../prepare.js";
import { writeManifest } from "./copy-packages.js";
import { readPackage } from "./installed.js";

export const sdk = readPackage(join(root, "packages/sdk"));

/**
 * Compiles the SDK afresh. The checkout's build may have been made without the optional peers, whose
 * types its declarations then lack, and it keeps the output of sources that are gone.
 * @param {string} outDir
 */
export function compileSdk(outDir) {
  rmSync(outDir, { recursive: true, force: true });
  const tsc = join(root, "node_modules/typescript/bin/tsc");
  run(tsc, ["--project", sdk.dir, "--outDir", outDir, "--inlineSources"], "pipe");
  run(join(sdk.dir, "scripts/require-types.js"), [outDir], "pipe");
}

/** @param {string} dir */
export function stageSdk(dir) {
  compileSdk(join(dir, "dist"));
  for (const file of ["README.md", "LICENSE"]) cpSync(join(sdk.dir, file), join(dir, file));
  writeManifest(dir, sdk.manifest);
}
