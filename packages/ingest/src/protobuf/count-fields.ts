import { InvalidValueError, TooLargeError } from "../errors.ts";
import { checkDepth, INPUT_LIMITS, inDigits } from "../limits.ts";
import { type Message, REQUEST, RESOURCE_SPANS, SCOPE_SPANS, SPAN } from "../schema.ts";
import { WireReader } from "./wire-reader.ts";

const { fields: MAX_FIELDS, originBytes: MAX_ORIGIN_BYTES } = INPUT_LIMITS;
/** A tag and a length. */
const MIN_FIELD_BYTES = 2;

/** Of the open field as a `message`, at any depth. It stops counting once it is past `most`. */
export function countFields(reader: WireReader, message: Message, most: number, depth = 0): number {
  checkDepth(depth);
  const { pos, end } = reader;
  let count = 0;
  for (let at = pos; at < end && count <= most; count++) {
    const inner = reader.open(message, at, end)?.message;
    at = reader.end;
    if (inner) count += countFields(reader, inner, most - count, depth + 1);
  }
  reader.pos = pos;
  reader.end = end;
  return count;
}

/** Refuses the open span if it has too many fields. Few are long enough to need counting. */
export function checkSpanFields(reader: WireReader): void {
  if (reader.end - reader.pos <= MAX_FIELDS * MIN_FIELD_BYTES) return;
  if (countFields(reader, SPAN, MAX_FIELDS) > MAX_FIELDS) {
    throw new InvalidValueError(`it has more than ${inDigits(MAX_FIELDS)} fields`);
  }
}

/** Checks all that surrounds a request's spans, before any work is spent on them. */
export function checkEnvelope(request: Uint8Array, maxSpans: number): void {
  const reader = new WireReader(request);
  let [spans, fields] = [0, 0];

  const walk = (message: Message) => {
    for (let at = reader.pos, end = reader.end; at < end; ) {
      const field = reader.open(message, at, end);
      const inner = field?.message;
      at = reader.end;
      if (inner === SPAN) {
        if (++spans > maxSpans) throw tooMany(maxSpans, "spans");
      } else if (++fields > MAX_FIELDS) throw tooMany(MAX_FIELDS, "fields outside its spans");
      else if (inner === RESOURCE_SPANS || inner === SCOPE_SPANS) walk(inner);
      else if (field && reader.end - reader.pos > MAX_ORIGIN_BYTES) {
        throw new TooLargeError(`a ${field.name} may take ${inDigits(MAX_ORIGIN_BYTES)} bytes`);
      }
    }
  };
  walk(REQUEST);
}

export function tooMany(most: number, what: string): TooLargeError {
  return new TooLargeError(`a request may hold ${inDigits(most)} ${what}; send smaller batches`);
}
