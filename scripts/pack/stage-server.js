import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../prepare.js";
import { copyPackages, writeManifest } from "./copy-packages.js";
import { closureOf, isWorkspace, readPackage, requiredBy } from "./installed.js";

/** @import { Package } from "./installed.js" */

/** Files that a running server never opens. They are most of what npm installs. */
const UNUSED = new RegExp(
  [
    /\.(map|d\.[cm]?ts)$/,
    /^@belay\/web\/\.next\/(build|cache|dev|diagnostics|trace|trace-build|types|.*\.nft\.json)$/,
    /^next\/dist\/(bundle-analyzer|docs|esm|compiled\/(@next\/font|[^/]*experimental[^/]*|next-server\/.*(experimental|\.dev\.).*))$/,
    /^@prisma\/client\/runtime\/query_compiler_(?!fast_bg\.postgresql\..*mjs$)/,
    /^@opentelemetry\/[^/]+\/build\/(esm|esnext)$/,
    /^date-fns\/(fp$|locale\/(?!en-US|_lib))/,
    /^bintrees\/test$/,
  ]
    .map(({ source }) => source)
    .join("|"),
);

const cli = readPackage(join(root, "apps/cli"));
const web = readPackage(join(root, "apps/web"));

/**
 * Fills a `node_modules` folder with the built command and all that it runs on.
 * @param {string} modulesDir
 * @returns {Package[]} Those at the top of the folder.
 */
export function copyServer(modulesDir) {
  // The build of the pages holds their other dependencies.
  const builtWeb = {
    ...web.manifest,
    dependencies: { next: web.manifest.dependencies?.next ?? "" },
  };
  /** @param {Package} pkg */
  const asBuilt = (pkg) => (pkg.dir === web.dir ? { ...pkg, manifest: builtWeb } : pkg);
  const packages = closureOf(cli, (pkg) => requiredBy(asBuilt(pkg))).map(asBuilt);
  const built = closureOf(web, requiredBy).filter(
    (pkg) => !isWorkspace(pkg) && !packages.some(({ dir }) => dir === pkg.dir),
  );

  copyPackages(packages, modulesDir, UNUSED);
  writeFileSync(join(modulesDir, web.manifest.name, "LICENSES.txt"), built.map(licenceOf).join(""));
  return packages.filter(
    (pkg) => isWorkspace(pkg) || pkg.dir === join(root, "node_modules", pkg.manifest.name),
  );
}

/**
 * Lays out the server's package, which needs nothing from a registry.
 * @param {string} dir
 */
export function stageServer(dir) {
  const { name, version, license } = cli.manifest;
  // Each is named, since npm would leave out one that is only another's peer.
  const bundled = copyServer(join(dir, "node_modules")).map(({ manifest }) => manifest);
  cpSync(join(root, "LICENSE"), join(dir, "LICENSE"));
  cpSync(join(root, "docs/install.md"), join(dir, "README.md"));
  writeFileSync(join(dir, "belay.js"), `#!/usr/bin/env node\nimport "${name}/bin/belay.js";\n`);
  writeManifest(dir, {
    name: "belay-server",
    version,
    description: "The belay command: a store and a dashboard for the traces of LLM agents.",
    license,
    type: "module",
    engines: readPackage(root).manifest.engines,
    bin: { belay: "belay.js" },
    dependencies: Object.fromEntries(bundled.map((manifest) => [manifest.name, manifest.version])),
    bundleDependencies: bundled.map((manifest) => manifest.name),
  });
}

/** @param {Package} pkg */
function licenceOf({ dir, manifest: { name, version, license } }) {
  const texts = readdirSync(dir, { withFileTypes: true })
    .filter((entry) => entry.isFile() && /^(licen[cs]e|notice)/i.test(entry.name))
    .map((entry) => readFileSync(join(dir, entry.name), "utf8"));
  return `== ${name} ${version} (${license})\n\n${texts.join("\n")}\n`;
}
