/** Tempo's `TraceByIDResponse` holds a request in field 1, then its metrics, status and message. */
import { PbfReader } from "pbf";
import type { ByteReader } from "./byte-reader.ts";

export const PARTIAL_TRACE = "Tempo left out some spans";

const [FIELD_1, FIELD_2, STATUS, MESSAGE] = [0x0a, 0x12, 0x18, 0x22];
const STATUS_PARTIAL = 1;
const MAX_TRAILER_BYTES = 4096;

/**
 * The request inside `field`, if that is a reply's first. A request's own first field opens with a
 * resource. A reply's has a `ResourceSpans` there, which alone has a delimited field 2.
 */
export function unwrapTempo(field: Buffer): Buffer | undefined {
  try {
    const request = contentOf(field);
    const first = request && contentOf(request);
    if (!first) return undefined;
    const reader = new PbfReader(first);
    while (reader.pos < first.length) {
      const tag = reader.readVarint();
      if (tag === FIELD_2) return request;
      reader.skip(tag);
    }
  } catch {
    // The decoder will say what is wrong with it.
  }
  return undefined;
}

/** Takes the fields that follow the trace in a reply. */
export async function takeTrailer(
  file: ByteReader,
): Promise<{ length: number; isPartial: boolean }> {
  const bytes = await file.peek(MAX_TRAILER_BYTES);
  const reader = new PbfReader(bytes);
  let isPartial = false;
  for (const tag of [FIELD_2, STATUS, MESSAGE]) {
    // A size or a status takes two bytes at most, and reading a longer one could throw.
    const isShort = bytes.subarray(reader.pos + 1, reader.pos + 3).some((byte) => byte < 0x80);
    if (bytes[reader.pos] !== tag || !isShort) continue;
    reader.pos++;
    if (tag === STATUS) isPartial = reader.readVarint() === STATUS_PARTIAL;
    else reader.skip(tag);
  }
  return { length: (await file.take(reader.pos)).length, isPartial };
}

/** What a message's field 1 holds, if it opens with that. */
function contentOf(message: Buffer): Buffer | undefined {
  const reader = new PbfReader(message);
  if (reader.readVarint() !== FIELD_1) return undefined;
  const length = reader.readVarint();
  return message.subarray(reader.pos, reader.pos + length);
}
