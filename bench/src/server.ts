import assert from "node:assert/strict";
import { fork, spawn } from "node:child_process";
import { once } from "node:events";
import { readdir, stat } from "node:fs/promises";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import { text } from "node:stream/consumers";

const BELAY = join(import.meta.dirname, "../../apps/cli/bin/belay.js");
const PROBE = new URL("usage-probe.js", import.meta.url).href;
const EXIT_PROBE = new URL("exit-probe.js", import.meta.url).href;

export interface Server {
  url: string;
  /** Of the whole process, the embedded database's thread included. */
  usage(): Promise<{ cpuUs: number; rssBytes: number }>;
  stop(): Promise<void>;
}

/** The real `belay serve`, with its default settings. Node's own flags are passed on to it. */
export async function startServer(dataDir: string): Promise<Server> {
  const child = fork(BELAY, ["serve", "--port", "0", "--no-demo", "--data", dataDir], {
    env: { ...process.env, DATABASE_URL: undefined },
    execArgv: [...process.execArgv, "--import", PROBE],
    stdio: ["ignore", "pipe", "inherit", "ipc"],
  });
  const exited = once(child, "exit");
  for await (const line of child.stdout ? createInterface(child.stdout) : []) {
    const [, url] = /ready at (http:\/\/[^/\s]+)/.exec(line) ?? [];
    if (!url) continue;
    return {
      url,
      async usage() {
        child.send("usage");
        const [usage] = await once(child, "message");
        return usage;
      },
      async stop() {
        child.kill();
        await exited;
      },
    };
  }
  throw new Error("belay serve ended before it was ready.");
}

/** Runs another `belay` command to its end. */
export async function runCommand(args: string[]) {
  const start = performance.now();
  const child = spawn(process.execPath, ["--import", EXIT_PROBE, BELAY, ...args], {
    env: { ...process.env, DATABASE_URL: undefined },
    stdio: ["ignore", "inherit", "inherit", "pipe"],
  });
  assert.ok(child.stdio[3] instanceof Readable);
  const [report, [code]] = await Promise.all([text(child.stdio[3]), once(child, "exit")]);
  assert.equal(code, 0);
  const used: { cpuUs: number; peakBytes: number } = JSON.parse(report);
  return { ...used, wallUs: (performance.now() - start) * 1000 };
}

/** Tables and indexes. The write-ahead log is left out: it is reused, and does not keep growing. */
export async function storedBytes(dataDir: string): Promise<number> {
  let bytes = 0;
  for (const path of await readdir(dataDir, { recursive: true })) {
    if (!path.includes("pg_wal")) bytes += (await stat(join(dataDir, path))).size;
  }
  return bytes;
}
