import pg, { type PoolConfig } from "pg";
import { QUEUE_TIMEOUT_MS } from "./connection.ts";

/** A pool that outlives the loss of its connections. */
export function createPool(config: PoolConfig): pg.Pool {
  const pool = new pg.Pool({ connectionTimeoutMillis: QUEUE_TIMEOUT_MS, ...config });
  // A lost connection fails its query and leaves the pool. Unheard, it would also end the process.
  pool.on("error", () => {});
  pool.on("connect", (client) => client.on("error", () => {}));
  return pool;
}

export async function withClient<T>(
  pool: pg.Pool,
  work: (client: pg.Client) => Promise<T>,
): Promise<T> {
  const client = await pool.connect();
  try {
    const result = await work(client);
    client.release();
    return result;
  } catch (error) {
    // Dropping the connection rolls back whatever the work left open.
    client.release(true);
    throw error;
  }
}
