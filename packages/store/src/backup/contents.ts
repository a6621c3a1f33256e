/** What the frames hold, each compressed by itself: a manifest, then batches of rows. */
import { promisify } from "node:util";
import { brotliCompress, brotliDecompress, constants } from "node:zlib";
import { z } from "zod";
import { damaged, type Frame, MAX_FRAME_BYTES, readFrames, writeFrames } from "./frames.ts";

const name = z.string().regex(/^[ -~]{1,255}$/);

const manifestSchema = z.object({
  takenAt: z.iso.datetime(),
  migrations: z.array(z.object({ name, checksum: name })).min(1),
  tables: z.array(z.object({ name, columns: z.array(z.object({ name, type: name })) })).min(1),
  sequences: z.array(z.object({ name, lastValue: z.string().regex(/^\d{1,19}$/) })),
});

export type Manifest = z.infer<typeof manifestSchema>;
export type Table = Manifest["tables"][number];

export interface Batch {
  /** The table's place in the manifest. */
  table: number;
  /** Whole rows, in the binary format of PostgreSQL's COPY. */
  rows: Buffer;
}

/** The tags below it are the places of tables. */
const MANIFEST = 0xfffe;

/** Most of the bytes are chunks, which are compressed already. This quality passes over them fast. */
const BROTLI = { params: { [constants.BROTLI_PARAM_QUALITY]: 1 }, chunkSize: 2 ** 18 };

const compress = (bytes: Buffer | string) => promisify(brotliCompress)(bytes, BROTLI);
const decompress = (bytes: Buffer) =>
  promisify(brotliDecompress)(bytes, {
    chunkSize: BROTLI.chunkSize,
    maxOutputLength: MAX_FRAME_BYTES,
  }).catch(() => Promise.reject(damaged("a part of it cannot be decompressed")));

export function encodeBackup(
  manifest: Manifest,
  batches: AsyncIterable<Batch> | Iterable<Batch>,
): AsyncGenerator<Buffer> {
  async function* frames(): AsyncGenerator<Frame> {
    yield { tag: MANIFEST, payload: await compress(JSON.stringify(manifest)) };
    for await (const { table, rows } of batches)
      yield { tag: table, payload: await compress(rows) };
  }
  return writeFrames(frames());
}

export interface Backup {
  manifest: Manifest;
  /** Throws, rather than ends, unless the file is whole. */
  batches: AsyncIterable<Batch>;
}

/** Reads as far as the manifest. The rest is read as it is asked for. */
export async function decodeBackup(file: AsyncIterable<Uint8Array>): Promise<Backup> {
  const frames = readFrames(file);
  const first = await frames.next();
  if (first.done || first.value.tag !== MANIFEST) throw damaged("it has no manifest");
  async function* batches(): AsyncGenerator<Batch> {
    for await (const { tag, payload } of frames) {
      yield { table: tag, rows: await decompress(payload) };
    }
  }
  return { manifest: parseManifest(await decompress(first.value.payload)), batches: batches() };
}

function parseManifest(json: Buffer): Manifest {
  try {
    return manifestSchema.parse(JSON.parse(json.toString()));
  } catch {
    throw damaged("its manifest cannot be read");
  }
}
