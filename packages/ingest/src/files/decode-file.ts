import { gunzipSync } from "node:zlib";
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { decodeParsed } from "../decode-json.ts";
import { decodeProtobuf } from "../decode-protobuf.ts";
import { MalformedError } from "../errors.ts";
import type { DecodedBatch } from "../spans.ts";
import { findRequests } from "./find-requests.ts";
import { parseDocuments } from "./parse-documents.ts";

/** A file is read whole, and V8's strings end at 512 MiB. */
export const MAX_FILE_BYTES = 256 * 1024 * 1024;

/**
 * Reads a saved file of traces: OTLP as JSON, JSON Lines or protobuf, perhaps gzipped. Throws
 * `MalformedError` if it is anything else, or holds no spans.
 */
export function decodeFile(file: Buffer): DecodedBatch {
  const bytes = file[0] === 0x1f && file[1] === 0x8b ? gunzip(file) : file;
  const batch = isProtobuf(bytes) ? decodeProtobuf(bytes) : decodeText(bytes);
  if (batch.spans.length === 0 && batch.refusals.length === 0) {
    throw new MalformedError("it holds no spans");
  }
  return batch;
}

function gunzip(file: Buffer): Buffer {
  try {
    return gunzipSync(file, { maxOutputLength: MAX_FILE_BYTES });
  } catch (error) {
    if (error instanceof RangeError) {
      throw new MalformedError(`it unpacks to more than ${MAX_FILE_BYTES / 2 ** 20} MiB`);
    }
    throw new MalformedError(`invalid gzip: ${error instanceof Error ? error.message : error}`);
  }
}

/** A request's first tag reads as a newline, but its spans' tag is a byte that JSON never holds. */
function isProtobuf(bytes: Buffer): boolean {
  return bytes[0] === 0x0a && bytes.includes(0x12);
}

function decodeText(bytes: Buffer): DecodedBatch {
  let text: string;
  try {
    text = new TextDecoder(getBOMEncoding(bytes) ?? "utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw new MalformedError("it is neither OTLP protobuf nor text in UTF-8 or UTF-16");
  }
  const { requests, warning } = findRequests(parseDocuments(text));
  return { ...decodeParsed(requests, "saved"), warning };
}
