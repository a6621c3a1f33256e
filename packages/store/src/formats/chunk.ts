import { brotliCompressSync, brotliDecompressSync, constants } from "node:zlib";
import { encodeRequest, type IncomingSpan, type SpanView, viewSpans } from "@belay/ingest";
import { checkVersion } from "./version.ts";

const BROTLI_OTLP = 1;
const CODEC_BYTE = Uint8Array.of(BROTLI_OTLP);

export function packChunk(spans: IncomingSpan[]): Uint8Array {
  const compressed = brotliCompressSync(encodeRequest(spans), {
    params: { [constants.BROTLI_PARAM_QUALITY]: 1 },
  });
  return Buffer.concat([CODEC_BYTE, compressed]);
}

export function viewChunk(chunk: Uint8Array): SpanView[] {
  checkVersion("span chunk", chunk[0], BROTLI_OTLP);
  return viewSpans(brotliDecompressSync(chunk.subarray(1)));
}
