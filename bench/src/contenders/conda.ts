import { existsSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { homedir } from "node:os";
import { join } from "node:path";
import { options } from "../options.ts";
import { run } from "./program.ts";

const CACHE = join(homedir(), ".cache/belay-bench");

/** A package from conda-forge, installed if need be. If that fails, it says so and gives nothing. */
export async function condaPackage(name: string, release: string) {
  if (options.alone) return undefined;
  const prefix = join(CACHE, `${name}-${release}`);
  const channel = ["--override-channels", "-c", "conda-forge"];
  const create = ["create", "-y", "-p", prefix, ...channel, `${name}=${release}`];
  if (!(await installedVersion(prefix, name))) {
    console.log(`Installing ${name} in ${prefix}`);
    try {
      await run("micromamba", [...create, "--quiet"]);
    } catch (error) {
      const { code, stderr } = error as { code?: string; stderr?: string };
      const reason = code === "ENOENT" ? "micromamba is not on the PATH" : stderr?.trim();
      console.log(`${name} is SKIPPED: ${reason}\nTo get it: micromamba ${create.join(" ")}`);
      return undefined;
    }
  }
  return { bin: join(prefix, "bin"), version: await installedVersion(prefix, name) };
}

async function installedVersion(prefix: string, name: string): Promise<string | undefined> {
  const records = join(prefix, "conda-meta");
  if (!existsSync(records)) return undefined;
  return new RegExp(`^${name}-(\\d[^-]*)-`, "m").exec((await readdir(records)).join("\n"))?.[1];
}
