import { mkdirSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { spawnWatched } from "../../test-support/belay-process.ts";

/** A new npm project whose commands run on `node`, and see nothing of the checkout. */
export function emptyProject(dir: string, node: string) {
  const prefix = join(dir, "global");
  const elsewhere = process.env.PATH.split(delimiter).filter(
    (path) => !path.includes("node_modules"),
  );
  const PATH = [dirname(node), join(prefix, "bin"), ...elsewhere].join(delimiter);
  const fromNpm = Object.keys(process.env).filter((name) => name.startsWith("npm_"));
  const base = {
    ...Object.fromEntries(fromNpm.map((name) => [name, undefined])),
    NODE_PATH: undefined,
    PATH,
    npm_config_prefix: prefix,
  };
  const start = ([command, ...args]: string[], env = {}) =>
    spawnWatched(command, args, { ...base, ...env }, dir);
  const write = (name: string, text: string) => writeFileSync(join(dir, name), text);

  mkdirSync(dir);
  write("package.json", "{}");
  return {
    dir,
    start,
    write,
    /** Rejects unless the command succeeds. */
    async run(command: string[], env = {}) {
      const { code, stdout, stderr } = await start(command, env).exited;
      if (code !== 0) throw new Error(`${command.join(" ")} failed:\n${stdout}${stderr}`);
      return { stdout, stderr };
    },
  };
}
