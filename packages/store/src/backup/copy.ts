/**
 * PostgreSQL's binary COPY, in batches of whole rows. pg-copy-streams cannot load the embedded
 * database, which needs the rows in the same write as the statement, and it cuts rows anywhere.
 */
import { Readable } from "node:stream";
import pg, { type ClientBase } from "pg";

declare module "pg" {
  interface Connection {
    sendCopyFromChunk(chunk: Buffer): void;
    endCopyFrom(): void;
  }
}

/** A signature, then no flags and no extension. */
const HEADER = Buffer.concat([Buffer.from("PGCOPY\n\xff\r\n\0", "latin1"), Buffer.alloc(8)]);
const TRAILER = Buffer.from([0xff, 0xff]);

export const BATCH_BYTES = 2 ** 20;

/** Reads no faster than the batches are taken. To stop early, drop the connection. */
export function copyOut(client: pg.Client, select: string): AsyncIterable<Buffer> {
  const socket = client.connection.stream;
  const batches = new Readable({ objectMode: true, highWaterMark: 2, read: () => socket.resume() });
  const rows: Buffer[] = [];
  let [bytes, skip] = [0, HEADER.length];

  function flush(): void {
    if (bytes > 0 && !batches.push(Buffer.concat(rows.splice(0)))) socket.pause();
    bytes = 0;
  }
  /** Each message is one row, in memory that pg is about to reuse. */
  function handleCopyData({ chunk }: { chunk: Buffer }): void {
    const row = Buffer.from(chunk.subarray(skip));
    skip = 0;
    if (row.equals(TRAILER)) return;
    rows.push(row);
    bytes += row.length;
    if (bytes >= BATCH_BYTES) flush();
  }
  const query = new pg.Query(`COPY (${select}) TO STDOUT (FORMAT binary)`, (error) => {
    if (error) return void batches.destroy(error);
    flush();
    batches.push(null);
    socket.resume();
  });
  client.query(Object.assign(query, { handleCopyData }));
  return batches;
}

/**
 * Returns the number of rows. They are written frozen, which spares the first vacuum a rewrite of
 * every page, so this transaction must have truncated the table.
 */
export function copyIn(client: ClientBase, target: string, rows: Buffer): Promise<number> {
  const text = `COPY ${target} FROM STDIN (FORMAT binary, FREEZE)`;
  function submit(connection: pg.Connection): void {
    connection.stream.cork();
    connection.query(text);
    connection.sendCopyFromChunk(Buffer.concat([HEADER, rows, TRAILER]));
    connection.endCopyFrom();
    connection.stream.uncork();
  }
  return new Promise((resolve, reject) => {
    const query = new pg.Query(text, (error, result) =>
      error ? reject(error) : resolve(result.rowCount ?? 0),
    );
    client.query(Object.assign(query, { submit, handleCopyInResponse() {} }));
  });
}
