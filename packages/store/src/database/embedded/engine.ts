import { setTimeout as sleep } from "node:timers/promises";
import { log } from "@belay/log";
import type { ClientBase, Pool } from "pg";
import { STATEMENT_TIMEOUT_MS } from "../connection.ts";
import { createPool, withClient } from "../create-pool.ts";
import { EngineSocket } from "./engine-socket.ts";
import { EngineThread } from "./engine-thread.ts";

const RESTART_PAUSE_MS = 5_000;

export interface Engine {
  /** A pool of one: there is a single session. It fails at once while the engine restarts. */
  pool: Pool;
  /** Takes the session for work that may rightly outlast the limit on statements. */
  withoutTimeLimit<T>(work: (client: ClientBase) => Promise<T>): Promise<T>;
  stop(): Promise<void>;
}

/** Runs the embedded database, and starts it again whenever it fails. */
export async function startEngine(
  clusterDir: string,
  overrunMs = STATEMENT_TIMEOUT_MS,
): Promise<Engine> {
  const stopping = new AbortController();
  let thread: EngineThread | undefined;
  let restarted: Promise<void> | undefined;

  async function start(): Promise<void> {
    thread = await EngineThread.start(clusterDir, overrunMs);
    thread.once("end", (reason: string) => {
      thread = undefined;
      if (!stopping.signal.aborted) restarted = restart(reason);
    });
  }

  async function restart(reason: string): Promise<void> {
    log.error("The embedded database stopped. Restarting it.", { reason });
    while (!thread && !stopping.signal.aborted) {
      await start().catch(async (error: Error) => {
        log.error("The embedded database did not restart.", { reason: error.message });
        await sleep(RESTART_PAUSE_MS, undefined, { signal: stopping.signal }).catch(() => {});
      });
    }
  }

  await start();
  const pool = createPool({
    stream: () => new EngineSocket(thread),
    max: 1,
    idleTimeoutMillis: 0,
    // Given so that pg does not take them from PG* variables meant for some other database.
    user: "postgres",
    database: "postgres",
    ssl: false,
    sslnegotiation: "postgres",
  });

  return {
    pool,
    withoutTimeLimit: (work) =>
      withClient(pool, async (client) => {
        const current = thread;
        if (current) current.patient = true;
        try {
          return await work(client);
        } finally {
          if (current) current.patient = false;
        }
      }),
    async stop() {
      stopping.abort();
      await pool.end();
      await restarted;
      await thread?.stop();
    },
  };
}
