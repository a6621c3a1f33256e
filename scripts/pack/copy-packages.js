import { cpSync, mkdirSync, writeFileSync } from "node:fs";
import { basename, join, relative, sep } from "node:path";
import { root } from "../prepare.js";
import { isWorkspace } from "./installed.js";

/** @import { Manifest, Package } from "./installed.js" */

/**
 * Copies packages into a `node_modules` folder, nested as they are in the checkout, so that each
 * finds the very versions that the lockfile gave it.
 * @param {Package[]} packages
 * @param {string} modulesDir
 * @param {RegExp} unwanted Matches paths from a package's own name down, with forward slashes.
 */
export function copyPackages(packages, modulesDir, unwanted) {
  const workspaces = packages.filter(isWorkspace);
  for (const pkg of packages) {
    const host = workspaces.find(({ dir }) => `${pkg.dir}${sep}`.startsWith(`${dir}${sep}`));
    const place = host
      ? join(host.manifest.name, relative(host.dir, pkg.dir))
      : relative(join(root, "node_modules"), pkg.dir);
    const target = join(modulesDir, place);
    /** @param {string} path */
    const filter = (path) =>
      basename(path) !== "node_modules" &&
      !unwanted.test(join(pkg.manifest.name, relative(pkg.dir, path)).replaceAll(sep, "/"));

    for (const path of isWorkspace(pkg) ? (pkg.manifest.files ?? ["dist"]) : ["."]) {
      cpSync(join(pkg.dir, path), join(target, path), { recursive: true, filter });
    }
    if (isWorkspace(pkg)) writeManifest(target, pkg.manifest);
  }
}

/**
 * Writes a manifest without what only a checkout needs.
 * @param {string} dir
 * @param {Manifest & Record<string, unknown>} manifest
 */
export function writeManifest(dir, manifest) {
  const shipped = { ...manifest, scripts: undefined, devDependencies: undefined };
  mkdirSync(dir, { recursive: true });
  writeFileSync(join(dir, "package.json"), `${JSON.stringify(shipped, null, 2)}\n`);
}
