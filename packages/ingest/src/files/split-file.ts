import { pipeline, Readable } from "node:stream";
import { createGunzip } from "node:zlib";
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { MalformedError } from "../errors.ts";
import { INPUT_LIMITS } from "../limits.ts";
import { ByteReader, type Chunks } from "./byte-reader.ts";
import type { Fault, Part } from "./part.ts";
import { splitJson } from "./split-json.ts";
import { splitFrames, splitRequest } from "./split-protobuf.ts";

const HEAD_BYTES = 1024;

// Each pattern is matched against a file's first bytes, in hex.
const GZIP = /^1f8b/;
/** A length below 128 MiB, then a request in protobuf or JSON. */
const FRAMES = /^0[0-7].{6}(0a|7b)/;
/** A request's first tag reads as a newline, but control bytes follow that JSON never holds. */
const REQUEST = /^0a(..)*?(0[0-8]|1.)/;
const UNREAD_FORMATS: [RegExp, string][] = [
  [/^28b52ffd/, 'it is compressed with zstd; unpack it with "zstd -d"'],
  [
    /^.{8}28b52ffd/,
    'its messages are compressed with zstd; turn off the exporter\'s "compression"',
  ],
  [/^504b0304/, "it is a zip archive; unpack it, and import the folder"],
  [/^.{514}7573746172(00|20)/, "it is a tar archive; unpack it, and import the folder"],
  [GZIP, 'it is gzipped twice; unpack it once with "gunzip"'],
  [/^(fffe0000|0000feff)/, "it is text in UTF-32; save it as UTF-8"],
  [/^((7b|5b)00..00|00(7b|5b)00..00)/, "it is UTF-16 with no byte order mark; save it as UTF-8"],
  [/^$/, "it is empty"],
];

/** Cuts a file into parts that can be decoded alone. Its first bytes say what kind it is. */
export async function* splitFile(file: Chunks): AsyncGenerator<Part | Fault> {
  try {
    const reader = new ByteReader(file);
    const isGzip = GZIP.test((await reader.peek(2)).toString("hex"));
    yield* splitUnpacked(isGzip ? new ByteReader(gunzip(reader.rest())) : reader);
  } catch (error) {
    if (!(error instanceof MalformedError)) throw error;
    yield { fault: error.message };
  }
}

async function* splitUnpacked(reader: ByteReader): AsyncGenerator<Part | Fault> {
  const head = await reader.peek(HEAD_BYTES);
  const hex = head.toString("hex");
  const [, fault] = UNREAD_FORMATS.find(([pattern]) => pattern.test(hex)) ?? [];
  const encoding = getBOMEncoding(head) ?? "utf-8";

  if (fault) yield { fault };
  else if (FRAMES.test(hex)) yield* splitFrames(reader);
  else if (REQUEST.test(hex)) yield* splitRequest(reader);
  else yield* splitJson(encoding === "utf-8" ? reader.rest() : toUtf8(reader.rest(), encoding));
}

async function* gunzip(chunks: Chunks): Chunks {
  const { partBytes, gzipRatio } = INPUT_LIMITS;
  const unpacker = createGunzip({ chunkSize: 64 * 1024 });
  let unpacked = 0;
  try {
    // The pipeline's error reaches whoever reads its last stream.
    for await (const chunk of pipeline(Readable.from(chunks), unpacker, () => {})) {
      unpacked += chunk.length;
      if (unpacked > Math.max(partBytes, gzipRatio * unpacker.bytesWritten)) {
        throw new MalformedError(
          `it unpacks to over ${gzipRatio} times its size; if that is right, unpack it with "gunzip"`,
        );
      }
      yield chunk;
    }
  } catch (error) {
    const isZlib = error instanceof Error && "code" in error && /^Z_/.test(String(error.code));
    throw isZlib ? new MalformedError(`invalid gzip: ${error.message}`) : error;
  }
}

async function* toUtf8(chunks: Chunks, encoding: string): AsyncGenerator<Buffer> {
  const decoder = new TextDecoder(encoding);
  for await (const chunk of chunks) yield Buffer.from(decoder.decode(chunk, { stream: true }));
  yield Buffer.from(decoder.decode());
}
