import { readdir, stat } from "node:fs/promises";
import { join } from "node:path";

/** PostgreSQL's, Badger's and SQLite's. Each is reused or emptied, and does not grow with the data. */
const WRITE_AHEAD_LOG = /pg_wal|\.mem$|-wal$/;

/** The blocks that the files hold, since Badger's are sparse and far longer than what they store. */
export async function diskUse(folder: string) {
  const use = { dataBytes: 0, logBytes: 0 };
  for (const path of await readdir(folder, { recursive: true })) {
    // A running database may have removed the file meanwhile.
    const { blocks } = await stat(join(folder, path)).catch(() => ({ blocks: 0 }));
    use[WRITE_AHEAD_LOG.test(path) ? "logBytes" : "dataBytes"] += 512 * blocks;
  }
  return use;
}
