// The `prepare` script. `npm install git+…` clones the repository, runs this in the clone and packs
// what `files` lists. After `npm install` in a checkout it does nothing.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { copyPackages, writeManifest } from "./pack/copy-packages.js";
import { closureOf, readPackage, requiredBy } from "./pack/installed.js";
import { compileSdk, sdk } from "./pack/stage-sdk.js";
import { copyServer } from "./pack/stage-server.js";
import { prepare, root } from "./prepare.js";

// npm has chosen what to install from the committed manifest, which lists no workspace's
// dependencies. So they travel inside the package, in folders that Node searches and npm leaves alone.
const [serverModules, sdkModules] = [
  join(root, "apps/node_modules"),
  join(root, "packages/node_modules"),
];
const isNpmsClone = /[\\/]_cacache[\\/]tmp[\\/]git-clone[^\\/]*$/.test(root);

if (!isNpmsClone && process.env.npm_command === "pack") {
  console.error("That tarball would not work. Use `npm run pack`.");
  process.exit(1);
}

// npm runs this twice.
if (isNpmsClone && !existsSync(sdkModules)) {
  prepare(["build", "--filter=@belay/cli"], { withFrameworks: true });
  compileSdk(join(sdk.dir, "dist"));
  copyServer(serverModules);

  const shared = readPackage(root).manifest.dependencies ?? {};
  const needed = closureOf(sdk, (pkg) => requiredBy(pkg).filter((name) => !(name in shared)));
  copyPackages(
    needed.filter(({ dir }) => !dir.startsWith(sdk.dir)),
    sdkModules,
    /\.map$/,
  );
  // A later `npm install` reads the manifest of a linked package, and would install what it lists.
  writeManifest(sdk.dir, { ...sdk.manifest, dependencies: undefined });
}
