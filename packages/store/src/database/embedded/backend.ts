import { inspect } from "node:util";
import { PGlite, protocol } from "@electric-sql/pglite";
import { pg_freespacemap } from "@electric-sql/pglite/contrib/pg_freespacemap";
import { pg_trgm } from "@electric-sql/pglite/contrib/pg_trgm";
import { DurableFs } from "./durable-fs.ts";
import { joinBytes } from "./join-bytes.ts";

const SETTINGS = [
  // The default, fdatasync, does nothing under Emscripten.
  "wal_sync_method=fsync",
  "wal_level=minimal",
  "max_wal_senders=0",
  // Keeps the log files of one checkpoint for the next: rewriting a file is cheaper than making one.
  "min_wal_size=192MB",
  "max_wal_size=256MB",
  // A new log file is written once, by the log, and not first with zeros.
  "wal_init_zero=off",
  // ANALYZE holds the only session, and samples 300 rows for each unit of this.
  "default_statistics_target=20",
  // The default is for spinning disks, and has the planner scan a table where an index is quicker.
  "random_page_cost=1.1",
  "timezone=UTC",
  "log_min_messages=fatal",
  "log_min_error_statement=panic",
];

/** How PGlite leaves WebAssembly after an ordinary SQL error. Every other exception is fatal. */
const SQL_ERROR_STATUS = 100;

/** Messages start with a letter, except the one that opens a connection. */
const STARTUP = 0;

export interface Backend {
  /** Answers whole messages of PostgreSQL's wire protocol. */
  exchange(request: Uint8Array): Promise<Uint8Array<ArrayBuffer>>;
  close(): Promise<void>;
}

/** Starts PostgreSQL on this thread. Nothing works after a fatal error, so `die` must not return. */
export async function startBackend(
  clusterDir: string,
  die: (reason: string) => never,
): Promise<Backend> {
  let complaint: string | undefined;
  // Emscripten throws objects that are not Errors.
  const fail = (cause: unknown) => die(complaint ?? Object(cause).message ?? inspect(cause));

  const pglite = await PGlite.create({
    fs: new DurableFs(clusterDir),
    extensions: { pg_freespacemap, pg_trgm },
    startParams: [
      // -F turns fsync off.
      ...PGlite.defaultStartParams.filter((param) => param !== "-F"),
      ...SETTINGS.flatMap((setting) => ["-c", setting]),
    ],
    onStderr(line) {
      complaint ??= /(?:FATAL|PANIC): +(.*)/.exec(line)?.[1];
      return false;
    },
  }).catch(fail);

  // PGlite swallows what this step throws, and would then spin or leave the query hanging.
  const step = pglite.Module._PostgresMainLoopOnce;
  pglite.Module._PostgresMainLoopOnce = () => {
    try {
      step();
    } catch (error) {
      if (Object(error).status === SQL_ERROR_STATUS) throw error;
      fail(error);
    }
  };

  async function run(messages: Uint8Array): Promise<Uint8Array[]> {
    const output: Uint8Array[] = [];
    await pglite.execProtocolRawStream(messages, {
      syncToFs: false,
      // The bytes are a view of PostgreSQL's send buffer, which it is about to reuse.
      onRawData: (bytes) => output.push(bytes.slice()),
    });
    return output;
  }

  return {
    async exchange(request) {
      // Every connection gets the same session, so clear what the last one left in it.
      if (request[0] === STARTUP) {
        await run(protocol.serialize.query("ROLLBACK"));
        await run(protocol.serialize.query("DISCARD ALL"));
      }
      return joinBytes(await run(request).catch(fail));
    },
    close: () => pglite.close(),
  };
}
