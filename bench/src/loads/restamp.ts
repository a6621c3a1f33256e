import { PbfReader } from "pbf";

/** The field numbers that lead from a request to its spans, and those of a span. */
const PATH_TO_SPANS = [1, 2, 2];
const ID_FIELDS = [1, 2, 4];
const TIME_FIELDS = [7, 8];
/** What comes before the hex digits of the ids in attributes. */
const TEXT_ID = /(?:session-|call_)(?=[0-9a-f]{12})/g;
/** Odd, so that its multiples of 32 bits all differ. */
const KEY_STRIDE = 0x9e3779b1;

/**
 * Makes new traces from an OTLP request, by overwriting its ids and times in a copy. That takes a
 * small part of the CPU that generating spans would. Each copy has other ids, and copy 0 the same.
 */
export function restamper(request: Uint8Array) {
  const original = Buffer.from(request.buffer, request.byteOffset, request.length);
  const { ids, times } = findFields(original);
  const textIds = [...original.toString("latin1").matchAll(TEXT_ID)].map((match) => {
    const at = match.index + match[0].length;
    return { at, value: Number.parseInt(original.toString("latin1", at, at + 8), 16) };
  });

  return (copy: number, laterByMs: number): Uint8Array => {
    const key = Math.imul(copy, KEY_STRIDE);
    const body = Buffer.from(original);
    const laterByNs = BigInt(Math.round(laterByMs)) * 1_000_000n;
    for (const at of ids) body.writeInt32BE(body.readInt32BE(at) ^ key, at);
    for (const at of times) body.writeBigUInt64LE(body.readBigUInt64LE(at) + laterByNs, at);
    for (const { at, value } of textIds) {
      body.write(((value ^ key) >>> 0).toString(16).padStart(8, "0"), at, "latin1");
    }
    return body;
  };
}

function findFields(request: Uint8Array) {
  const found = { ids: [] as number[], times: [] as number[] };
  const reader = new PbfReader(request);
  function visit(field: number, depth: number): void {
    if (depth < PATH_TO_SPANS.length) {
      if (field === PATH_TO_SPANS[depth]) reader.readMessage(visit, depth + 1);
    } else if (TIME_FIELDS.includes(field)) found.times.push(reader.pos);
    // An id comes after one byte of length, which is 0 for the parent of a root.
    else if (ID_FIELDS.includes(field) && request[reader.pos]) found.ids.push(reader.pos + 1);
  }
  reader.readFields(visit, 0);
  return found;
}
