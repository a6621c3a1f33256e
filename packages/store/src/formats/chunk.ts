import {
  brotliCompressSync,
  brotliDecompressSync,
  constants,
  deflateRawSync,
  inflateRawSync,
} from "node:zlib";
import { encodeRequest, type IncomingSpan } from "@belay/ingest";
import { DICTIONARY } from "./dictionary.ts";
import { checkVersion } from "./version.ts";

const [DEFLATE, BROTLI] = [1, 2];

/** Deflate takes a dictionary, which saves a small request a quarter. Brotli is twice as fast. */
const MAX_DEFLATED_BYTES = 4096;
/** Node allocates this much for the output of each call, and by default 16 KiB. */
const SMALL_OUTPUT_BYTES = 2048;

/** PostgreSQL stores a long value in slices of this size, and the last one takes a whole place. */
const SLICE_BYTES = 1996;

/** The codec's byte and the compressed request: its whole slices, then the rest. */
export interface Chunk {
  spans: Uint8Array;
  tail: Uint8Array;
}

export function packChunk(spans: IncomingSpan[]): Chunk {
  const bytes = Buffer.concat(compress(encodeRequest(spans)));
  const cut = bytes.length - (bytes.length % SLICE_BYTES);
  return { spans: bytes.subarray(0, cut), tail: bytes.subarray(cut) };
}

/** Both at their quickest setting. The next takes much longer, to save a few bytes in a hundred. */
function compress(request: Uint8Array): Uint8Array[] {
  if (request.length <= MAX_DEFLATED_BYTES) {
    const options = { level: 1, dictionary: DICTIONARY, chunkSize: SMALL_OUTPUT_BYTES };
    return [Uint8Array.of(DEFLATE), deflateRawSync(request, options)];
  }
  const params = { [constants.BROTLI_PARAM_QUALITY]: 0 };
  return [Uint8Array.of(BROTLI), brotliCompressSync(request, { params })];
}

/** The chunk's spans as one OTLP request in protobuf. */
export function chunkRequest({ spans, tail }: Chunk): Uint8Array {
  const bytes = Buffer.concat([spans, tail]);
  const [codec, compressed] = [bytes[0], bytes.subarray(1)];
  if (codec === DEFLATE) return inflateRawSync(compressed, { dictionary: DICTIONARY });
  checkVersion("span chunk", codec, BROTLI);
  return brotliDecompressSync(compressed);
}
