import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createDataDir } from "../../packages/store/src/test-support/test-database.ts";

/** BELAY_TEST_BIN names another build, such as an installed tarball. */
const BIN = process.env.BELAY_TEST_BIN ?? join(import.meta.dirname, "../../apps/cli/bin/belay.js");

export const READY = /Belay is ready at (http:\/\/[^/\s]+)/;

type Env = Record<string, string | undefined>;

/** The built CLI as a child process. */
export function spawnBelay(args: string[], env: Env = {}, launcher: string[] = []) {
  const [command = "", ...rest] = [...launcher, process.execPath, BIN, ...args];
  return spawnWatched(command, rest, env);
}

/** A child process that is deaf to the settings of whoever runs the tests. */
export function spawnWatched(command: string, args: string[], env: Env = {}, cwd?: string) {
  const child = spawn(command, args, {
    cwd,
    env: {
      ...process.env,
      DATABASE_URL: undefined,
      BELAY_URL: undefined,
      NODE_ENV: undefined,
      ...env,
    },
    stdio: ["ignore", "pipe", "pipe"],
  });
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"] as const) {
    child[name].setEncoding("utf8").on("data", (text) => {
      output[name] += text;
    });
  }
  const exited = once(child, "close").then(([code]) => ({
    code: code as number | null,
    ...output,
  }));

  return {
    pid: child.pid,
    output,
    exited,
    signal(name: NodeJS.Signals) {
      child.kill(name);
      return exited;
    },
    /** Resolves with the match once the output has it, and rejects if the process ends first. */
    printed: (pattern: RegExp) =>
      new Promise<RegExpExecArray>((resolve, reject) => {
        const look = () => {
          const match = pattern.exec(output.stdout + output.stderr);
          if (match) resolve(match);
        };
        child.stdout.on("data", look);
        child.stderr.on("data", look);
        exited.then(() =>
          reject(new Error(`${command} ended without ${pattern}:\n${output.stderr}`)),
        );
        look();
      }),
  };
}

export function runBelay(args: string[], env?: Env) {
  return spawnBelay(args, env).exited;
}

/**
 * `belay serve` on a free port, without the demo. Given neither `dataDir` nor `env.DATABASE_URL`,
 * it gets a new data directory, which `stop` removes. `kill` leaves the directory.
 */
export async function startBelay(
  options: { args?: string[]; env?: Env; dataDir?: string; launcher?: string[] } = {},
) {
  const own = options.dataDir || options.env?.DATABASE_URL ? undefined : await createDataDir();
  const dataDir = options.dataDir ?? own?.dataDir;
  const data = dataDir ? ["--data", dataDir] : [];
  const belay = spawnBelay(
    ["serve", "--port", "0", "--no-demo", ...data, ...(options.args ?? [])],
    options.env,
    options.launcher,
  );
  const [, url = ""] = await belay.printed(READY);

  return {
    ...belay,
    url,
    dataDir,
    stop: () => belay.signal("SIGTERM").finally(own?.remove),
    kill: () => belay.signal("SIGKILL"),
  };
}
