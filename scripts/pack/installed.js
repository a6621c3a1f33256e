import { existsSync, readFileSync, realpathSync } from "node:fs";
import { createRequire } from "node:module";
import { join, sep } from "node:path";

/**
 * @typedef {object} Manifest
 * @property {string} name
 * @property {string} version
 * @property {string} [license]
 * @property {string[]} [files]
 * @property {Record<string, string>} [engines]
 * @property {Record<string, string>} [dependencies]
 * @property {Record<string, string>} [peerDependencies]
 * @property {Record<string, { optional?: boolean }>} [peerDependenciesMeta]
 *
 * @typedef {{ dir: string, manifest: Manifest }} Package
 */

/**
 * @param {string} dir
 * @returns {Package}
 */
export function readPackage(dir) {
  return { dir, manifest: JSON.parse(readFileSync(join(dir, "package.json"), "utf8")) };
}

/** @param {Package} pkg */
export const isWorkspace = ({ dir }) => !dir.split(sep).includes("node_modules");

/**
 * What a package cannot do without. That leaves out every binary built for one platform, since
 * those are optional dependencies.
 * @param {Package} pkg
 */
export function requiredBy({ manifest }) {
  const { dependencies = {}, peerDependencies = {}, peerDependenciesMeta = {} } = manifest;
  const peers = Object.keys(peerDependencies).filter(
    (name) => !peerDependenciesMeta[name]?.optional,
  );
  return [...Object.keys(dependencies), ...peers];
}

/**
 * A package, and then all that it leads to, as they are installed in the checkout.
 * @param {Package} first
 * @param {(pkg: Package) => string[]} needsOf
 */
export function closureOf(first, needsOf) {
  const found = new Map([[first.dir, first]]);
  for (const pkg of found.values()) {
    for (const name of needsOf(pkg)) {
      const dir = locate(name, pkg);
      if (!found.has(dir)) found.set(dir, readPackage(dir));
    }
  }
  return [...found.values()];
}

/**
 * @param {string} name
 * @param {Package} from
 */
function locate(name, from) {
  // Not `resolve(name)`: a package may export nothing, or share its name with one of Node's.
  const folders = createRequire(join(from.dir, "package.json")).resolve.paths("any-package") ?? [];
  const dir = folders.map((folder) => join(folder, name)).find((path) => existsSync(path));
  if (!dir) throw new Error(`${from.manifest.name} needs ${name}, which is not installed.`);
  return realpathSync(dir);
}
