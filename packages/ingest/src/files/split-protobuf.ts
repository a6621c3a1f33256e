import { PbfReader } from "pbf";
import type { ByteReader } from "./byte-reader.ts";
import { type Fault, MAX_PART_BYTES, type Part, TOO_LARGE } from "./part.ts";
import { PARTIAL_TRACE, takeTrailer, unwrapTempo } from "./tempo-reply.ts";

/** Field 1, delimited: the only field of a request. */
export const RESOURCE_SPANS_TAG = 0x0a;
export const FRAME_HEADER_BYTES = 4;
const MAX_FIELD_HEADER_BYTES = 6;
const OPEN_BRACE = 0x7b;
const CUT_SHORT = "invalid protobuf: it is cut short";

/** One request, or several end to end, a resource at a time; or replies from Tempo. */
export async function* splitRequest(reader: ByteReader): AsyncGenerator<Part | Fault> {
  for (let offset = 0; ; ) {
    const header = await reader.peek(MAX_FIELD_HEADER_BYTES);
    if (header.length === 0) return;
    const place = `byte ${offset}`;
    const length = fieldLength(header);
    if (length === undefined) return yield stop(place, "invalid protobuf: no request starts here");
    if (length > MAX_PART_BYTES) return yield stop(place, TOO_LARGE);

    const protobuf = await reader.take(length);
    if (protobuf.length < length) return yield { place, fault: CUT_SHORT };
    offset += length;
    const wrapped = unwrapTempo(protobuf);
    if (wrapped) {
      const trailer = await takeTrailer(reader);
      offset += trailer.length;
      yield { place, protobuf: wrapped, warning: trailer.isPartial ? PARTIAL_TRACE : undefined };
    } else yield { place, protobuf };
  }
}

/** The Collector's file form: each request follows its length, in four bytes, big-endian. */
export async function* splitFrames(reader: ByteReader): AsyncGenerator<Part | Fault> {
  for (let number = 1; ; number++) {
    const header = await reader.take(FRAME_HEADER_BYTES);
    if (header.length === 0) return;
    const place = `message ${number}`;
    if (header.length < FRAME_HEADER_BYTES) return yield { place, fault: CUT_SHORT };
    const length = header.readUInt32BE();
    if (length > MAX_PART_BYTES) {
      return yield stop(place, `its length is damaged, or ${TOO_LARGE}`);
    }

    const bytes = await reader.take(length);
    if (bytes.length < length) return yield { place, fault: CUT_SHORT };
    // The Collector's encoding extensions put JSON in the same frames.
    yield bytes[0] === OPEN_BRACE ? { place, json: bytes } : { place, protobuf: bytes };
  }
}

/** Of the whole field, with its header. */
function fieldLength(header: Buffer): number | undefined {
  const isVarint = header.subarray(1).some((byte) => byte < 0x80);
  if (header[0] !== RESOURCE_SPANS_TAG || !isVarint) return undefined;
  const reader = new PbfReader(header.subarray(1));
  return 1 + reader.readVarint() + reader.pos;
}

/** Without a true length, the next message cannot be found. */
function stop(place: string, fault: string): Fault {
  return { place: `${place} to the end`, fault };
}
