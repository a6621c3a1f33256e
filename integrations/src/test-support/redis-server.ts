import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { closedPort } from "./servers.ts";

/** Starts the `redis-server` on the PATH for one test. It can be killed and started again. */
export async function startRedis() {
  const port = await closedPort();
  const dir = await mkdtemp(join(tmpdir(), "belay-redis-"));
  let child;

  async function start(flags = [], readyAt = "Ready to accept connections") {
    const address = ["--bind", "127.0.0.1", "--port", `${port}`];
    child = spawn("redis-server", [...address, "--dir", dir, "--save", "", ...flags]);
    let log = "";
    await new Promise((resolve, reject) => {
      child.on("error", reject).on("exit", () => reject(new Error(`Redis ended:\n${log}`)));
      child.stdout.on("data", (chunk) => {
        log += chunk;
        if (log.includes(readyAt)) resolve();
      });
    });
  }

  async function kill() {
    if (child.pid && child.kill("SIGKILL")) await once(child, "exit");
  }

  onTestFinished(async () => {
    await kill();
    await rm(dir, { recursive: true });
  });
  await start();
  return { port, url: `redis://127.0.0.1:${port}`, start, kill };
}
