import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { promisify } from "node:util";
import { usageOf, type Watched } from "./usage.ts";

const BELAY = join(import.meta.dirname, "../../apps/cli/bin/belay.js");
const EXIT_PROBE = new URL("exit-probe.js", import.meta.url).href;
const env = { ...process.env, DATABASE_URL: undefined, BELAY_LOG_LEVEL: "warn" };

export interface Server extends Watched {
  url: string;
  pid: number;
  stop(): Promise<void>;
}

/**
 * The real `belay serve`, with its default settings, on a folder or a `postgresql:` URL. Node's own
 * flags are passed on to it.
 */
export async function startServer(data: string, flags = ["--no-demo"]): Promise<Server> {
  const isUrl = data.startsWith("postgresql:");
  const args = [BELAY, "serve", "--port", "0", ...(isUrl ? [] : ["--data", data]), ...flags];
  const child = spawn(process.execPath, [...process.execArgv, ...args], {
    env: { ...env, ...(isUrl && { DATABASE_URL: data }) },
    stdio: ["ignore", "pipe", "inherit"],
  });
  const exited = once(child, "exit");
  const { pid } = child;
  for await (const line of createInterface(child.stdout)) {
    const [, url] = /ready at (http:\/\/[^/\s]+)/.exec(line) ?? [];
    if (!url || !pid) continue;
    return {
      url,
      pid,
      usage: async () => usageOf(pid),
      async stop() {
        child.kill();
        await exited;
      },
    };
  }
  throw new Error("belay serve ended before it was ready.");
}

export async function withServer<Result>(
  data: string,
  use: (server: Server) => Promise<Result>,
  flags?: string[],
) {
  const server = await startServer(data, flags);
  return use(server).finally(server.stop);
}

/** What another `belay` command prints. */
export async function commandOutput(args: string[]): Promise<string> {
  return (await promisify(execFile)(process.execPath, [BELAY, ...args], { env })).stdout.trim();
}

/** Runs another `belay` command to its end, and says what it used. */
export async function runCommand(args: string[]) {
  const start = performance.now();
  const child = spawn(process.execPath, ["--import", EXIT_PROBE, BELAY, ...args], {
    env,
    stdio: ["ignore", "inherit", "inherit", "pipe"],
  });
  assert.ok(child.stdio[3] instanceof Readable);
  const [report, [code]] = await Promise.all([text(child.stdio[3]), once(child, "exit")]);
  assert.equal(code, 0);
  const used: { cpuUs: number; peakBytes: number } = JSON.parse(report);
  return { ...used, wallUs: (performance.now() - start) * 1000 };
}
