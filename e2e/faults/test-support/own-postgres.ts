import { once } from "node:events";
import { existsSync, readdirSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import pg from "pg";
import { expect, onTestFinished, vi } from "vitest";
import { spawnWatched } from "../../test-support/belay-process.ts";
import { AS_ANOTHER_USER } from "./small-disk.ts";
import { folderForTest } from "./trial.ts";

/** Debian keeps these programs off the PATH. */
const DEBIAN = "/usr/lib/postgresql";

function locate(program: string) {
  if (!existsSync(DEBIAN)) return program;
  return join(DEBIAN, `${Math.max(...readdirSync(DEBIAN).map(Number))}`, "bin", program);
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** A new PostgreSQL server that the test may kill. It will not run as root. */
export async function ownPostgres(
  { path, launcher } = { path: folderForTest(), launcher: AS_ANOTHER_USER },
) {
  const [command, ...prefix] = launcher;
  const run = (program, args) =>
    spawnWatched(
      command,
      [...prefix, locate(program), "-D", join(path, "postgres"), ...args],
      {},
      "/",
    );
  const created = await run("initdb", ["-U", "belay", "-A", "trust", "-E", "UTF8", "--locale=C"])
    .exited;
  expect(created.code, created.stderr).toBe(0);

  const port = await freePort();
  const url = `postgresql://belay@127.0.0.1:${port}/postgres`;
  let postmaster;
  let isRunning = false;

  async function query(text) {
    const client = new pg.Client(url).on("error", () => {});
    await client.connect();
    return (await client.query(text).finally(() => client.end())).rows;
  }

  /** Does what a service manager would. A start fails while backends of the last life linger. */
  const revive = () =>
    vi.waitFor(
      () => {
        if (!isRunning) {
          isRunning = true;
          postmaster = run("postgres", ["-h", "127.0.0.1", "-p", `${port}`, "-k", ""]);
          postmaster.exited.then(() => {
            isRunning = false;
          });
        }
        return query("SELECT 1");
      },
      { timeout: 60_000, interval: 200 },
    );

  onTestFinished(async () => void (await postmaster.signal("SIGQUIT")));
  await revive();

  return {
    url,
    revive,
    log: () => postmaster.output.stderr,
    killPostmaster: () => postmaster.signal("SIGKILL"),
    /** Kills a process that serves Belay, at best one in a transaction. PostgreSQL then recovers. */
    async killBackend() {
      const [{ pid }] = await query(`
        SELECT pid FROM pg_stat_activity WHERE application_name = 'belay' ORDER BY xact_start LIMIT 1`);
      process.kill(pid, "SIGKILL");
      await postmaster.printed(new RegExp(`PID ${pid}\\) was terminated by signal 9`));
    },
  };
}
