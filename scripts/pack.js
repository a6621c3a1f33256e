// npm run pack -- [folder]: the tarballs of the SDK and the server.
import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { stageSdk } from "./pack/stage-sdk.js";
import { stageServer } from "./pack/stage-server.js";
import { npm, prepare, root } from "./prepare.js";

const [folder] = process.argv.slice(2);
const destination = folder ? resolve(process.env.INIT_CWD ?? ".", folder) : join(root, "dist");

prepare(["build", "--filter=@belay/cli"], { withFrameworks: true });

const stage = mkdtempSync(join(tmpdir(), "belay-pack-"));
process.once("exit", () => rmSync(stage, { recursive: true, force: true }));
const [sdkDir, serverDir] = [join(stage, "sdk"), join(stage, "server")];
stageSdk(sdkDir);
stageServer(serverDir);

console.error(`Packing into ${destination}`);
mkdirSync(destination, { recursive: true });
npm(["pack", sdkDir, serverDir, "--pack-destination", destination]);
