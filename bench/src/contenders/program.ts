import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";

export const run = promisify(execFile);

const START_MS = 120_000;
const KEPT_LOG_CHARS = 4000;

/** Ports of loopback that are free just now. */
export async function freePorts<Name extends string>(...names: Name[]) {
  const servers = names.map(() => createServer().listen(0, "127.0.0.1"));
  await Promise.all(servers.map((server) => once(server, "listening")));
  const ports = servers.map((server, at) => [names[at], (server.address() as AddressInfo).port]);
  await Promise.all(servers.map((server) => once(server.close(), "close")));
  return Object.fromEntries(ports) as Record<Name, number>;
}

interface Launch {
  command: string[];
  cwd: string;
  env?: Record<string, string>;
  /** Rejects until the program is ready. */
  probe(): Promise<unknown>;
  stopSignal?: NodeJS.Signals;
}

/** Starts a server of someone else's making. Its log is shown only if it does not come up. */
export async function launch({ command, cwd, env, probe, stopSignal }: Launch) {
  const [program = "", ...args] = command;
  // Nothing is inherited that could point it at another host, or change its settings.
  const child = spawn(program, args, { cwd, env: { PATH: process.env.PATH, HOME: cwd, ...env } });
  await once(child, "spawn");
  let log = "";
  for (const stream of [child.stdout, child.stderr]) {
    stream.on("data", (text) => {
      log = (log + text).slice(-KEPT_LOG_CHARS);
    });
  }
  const closed = once(child, "close");
  async function stop() {
    child.kill(stopSignal);
    await closed;
  }

  const deadline = Date.now() + START_MS;
  while (child.pid && child.exitCode === null && Date.now() < deadline) {
    try {
      await probe();
      return { pid: child.pid, stop };
    } catch {
      await sleep(200);
    }
  }
  await stop();
  throw new Error(`${command.join(" ")} did not come up:\n${log}`);
}
