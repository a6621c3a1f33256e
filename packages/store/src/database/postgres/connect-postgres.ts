import { Socket } from "node:net";
import type { ClientBase, PoolConfig } from "pg";
import { type Connection, STATEMENT_TIMEOUT_MS } from "../connection.ts";
import { createPool, withClient } from "../create-pool.ts";
import { migrate } from "../migrate.ts";
import { DatabaseUnavailableError } from "../unavailable.ts";

const OLDEST_MAJOR = 15;
const POOL_SIZE = 10;
const IDLE_TIMEOUT_MS = 30_000;
const SILENCE_TIMEOUT_MS = STATEMENT_TIMEOUT_MS + 5_000;

// Sent after connecting, because poolers refuse them as startup parameters. Prisma's adapter reads
// and writes timestamps as UTC, whatever the session's time zone is. Compiling a read takes longer
// than running it.
const SESSION_SETTINGS = `
  SET TIME ZONE 'UTC';
  SET jit = off;
  SET statement_timeout = ${STATEMENT_TIMEOUT_MS};
  SET idle_in_transaction_session_timeout = ${STATEMENT_TIMEOUT_MS}`;

export async function connectPostgres(url: string): Promise<Connection> {
  await withServer(url, migrate);

  const pool = createPool({
    ...serverAt(url),
    max: POOL_SIZE,
    idleTimeoutMillis: IDLE_TIMEOUT_MS,
    stream: impatientSocket,
    onConnect: (client) => client.query(SESSION_SETTINGS),
  });
  // The server's disk cannot be seen from here. It reports a full one itself.
  return { pool, ensureRoomToWrite() {}, close: () => pool.end() };
}

function serverAt(url: string): PoolConfig {
  checkUrl(url);
  return { connectionString: url, fallback_application_name: "belay", keepAlive: true };
}

/** The messages never repeat the URL, which holds the password. */
function checkUrl(url: string): void {
  if (!/^postgres(ql)?:\/\//.test(url)) {
    throw new Error("DATABASE_URL must look like postgresql://user:password@host:5432/database.");
  }
  // The rest of a password that holds one of these would be read, and reported, as something else.
  if (/^\w+:\/\/[^/?#]*(#|[/?][^=]*@)/.test(url)) {
    throw new Error(
      "DATABASE_URL has a /, ? or # in its password. Write them as %2F, %3F and %23.",
    );
  }
  const schema = new URLSearchParams(url.split("?")[1]).get("schema") ?? "public";
  if (schema !== "public") {
    throw new Error(
      'DATABASE_URL names a schema, but Belay uses only "public". Give it a database of its own.',
    );
  }
}

/** Lends a connection without time limits, for long work such as a migration. */
export async function withServer<Result>(
  url: string,
  work: (client: ClientBase) => Promise<Result>,
): Promise<Result> {
  const pool = createPool(serverAt(url));
  try {
    return await withClient(pool, async (client) => {
      await checkServer(client);
      return work(client);
    });
  } catch (error) {
    throw new Error(`Cannot use the database at DATABASE_URL: ${describe(error)}`);
  } finally {
    await pool.end();
  }
}

/** Node reports a host with several addresses as an AggregateError with no message. */
function describe(error: unknown): string {
  if (error instanceof AggregateError) return error.errors.map(describe).join(", ");
  return error instanceof Error ? error.message : String(error);
}

async function checkServer(client: ClientBase): Promise<void> {
  const { rows } = await client.query<{ major: number; encoding: string }>(`
    SELECT current_setting('server_version_num')::int / 10000 AS major,
           current_setting('server_encoding') AS encoding`);
  for (const { major, encoding } of rows) {
    if (major < OLDEST_MAJOR) {
      throw new Error(`it is PostgreSQL ${major}, and Belay needs ${OLDEST_MAJOR} or later.`);
    }
    if (encoding !== "UTF8") throw new Error(`its encoding is ${encoding}, and Belay needs UTF8.`);
  }
}

/**
 * Gives up on a server that has gone silent. pg's own query_timeout would keep the connection, and
 * Prisma would return it to the pool with its transaction still open.
 */
function impatientSocket(): Socket {
  const socket = new Socket();
  return socket.setTimeout(SILENCE_TIMEOUT_MS, () =>
    socket.destroy(new DatabaseUnavailableError("The database has stopped answering.")),
  );
}
