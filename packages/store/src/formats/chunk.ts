import { brotliCompressSync, brotliDecompressSync, constants } from "node:zlib";
import { encodeRequest, type IncomingSpan } from "@belay/ingest";
import { checkVersion } from "./version.ts";

const BROTLI_OTLP = 1;
const CODEC_BYTE = Uint8Array.of(BROTLI_OTLP);

/** Quality 1 takes over half as long again, to save a few bytes in a hundred. */
export function packChunk(spans: IncomingSpan[]): Uint8Array {
  const compressed = brotliCompressSync(encodeRequest(spans), {
    params: { [constants.BROTLI_PARAM_QUALITY]: 0 },
  });
  return Buffer.concat([CODEC_BYTE, compressed]);
}

/** The chunk's spans as one OTLP request in protobuf. */
export function chunkRequest(chunk: Uint8Array): Uint8Array {
  checkVersion("span chunk", chunk[0], BROTLI_OTLP);
  return brotliDecompressSync(chunk.subarray(1));
}
