import type { PbfWriter } from "pbf";
import { InvalidValueError } from "../errors.ts";
import { type Field, SPAN_KINDS, STATUS_CODES } from "../schema.ts";

const HEX = /^[0-9a-f]*$/i;
const BASE64 = /^[\w+/-]*={0,2}$/;
const BASE64_ID = /^(?:[\w+/-]{11}=?|[\w+/-]{22}(?:==)?)$/;
const INTEGER = /^-?\d{1,20}$/;
/** From this length Node's UTF-8 encoder beats pbf's loop. */
const LONG_TEXT = 64;
const DOUBLE_VALUE = 4;

/** Writes a JSON value as the protobuf field `field`. */
export function writeScalar(
  writer: PbfWriter,
  field: Field,
  value: unknown,
  allowBase64Ids: boolean,
): void {
  if (field.type !== "int64") writer.writeTag(field.number, field.wireType);
  switch (field.type) {
    case "key":
    case "text":
      if (typeof value !== "string") throw invalid(field, "a string");
      if (value.length < LONG_TEXT) writer.writeString(value);
      else writer.writeBytes(Buffer.from(value));
      break;
    case "id":
      writer.writeBytes(toId(field, value, allowBase64Ids));
      break;
    case "bytes":
      if (typeof value !== "string" || !BASE64.test(value)) throw invalid(field, "base64");
      writer.writeBytes(Buffer.from(value, "base64"));
      break;
    case "bool":
      if (typeof value !== "boolean") throw invalid(field, "true or false");
      writer.writeBoolean(value);
      break;
    case "double":
      writer.writeDouble(toDouble(field, value));
      break;
    case "enum":
      writer.writeVarint(toEnum(field, value));
      break;
    case "uint32":
      writer.writeVarint(Number(toUnsigned(field, value, 32)));
      break;
    case "fixed32":
      writer.writeFixed32(Number(toUnsigned(field, value, 32)));
      break;
    case "time":
      writer.realloc(8);
      writer.dataView.setBigUint64(writer.pos, toUnsigned(field, value, 64), true);
      writer.pos += 8;
      break;
    case "int64":
      writeIntValue(writer, field, value);
      break;
  }
}

function toId(field: Field, value: unknown, allowBase64: boolean): Uint8Array {
  if (typeof value === "string") {
    if (value.length % 2 === 0 && HEX.test(value)) return Buffer.from(value, "hex");
    if (allowBase64 && BASE64_ID.test(value)) return Buffer.from(value, "base64");
  }
  throw invalid(field, allowBase64 ? "an id in hex or base64" : "an id in hex");
}

function toDouble(field: Field, value: unknown): number {
  if (typeof value === "number") return value;
  const number = typeof value === "string" && value !== "" ? Number(value) : Number.NaN;
  if (Number.isNaN(number) && value !== "NaN") throw invalid(field, "a number");
  return number;
}

/** OTLP forbids names, but protobuf's stock JSON printers write them, and they are unambiguous. */
function toEnum(field: Field, value: unknown): number {
  if (typeof value !== "string" || INTEGER.test(value)) return Number(toUnsigned(field, value, 32));
  const words: readonly string[] = field.name === "kind" ? SPAN_KINDS : STATUS_CODES;
  const number = words.indexOf(value.toLowerCase().replace(/^(span_kind|status_code)_/, ""));
  if (number < 0) throw invalid(field, `a number from 0 to ${words.length - 1}`);
  return number;
}

function toInteger(value: unknown): bigint | undefined {
  if (typeof value === "string") return INTEGER.test(value) ? BigInt(value) : undefined;
  return typeof value === "number" && Number.isInteger(value) ? BigInt(value) : undefined;
}

function toUnsigned(field: Field, value: unknown, bits: number): bigint {
  const integer = toInteger(value);
  if (integer === undefined || integer !== BigInt.asUintN(bits, integer)) {
    throw invalid(field, `an unsigned ${bits}-bit integer`);
  }
  return integer;
}

function writeIntValue(writer: PbfWriter, field: Field, value: unknown): void {
  const integer = toInteger(value);
  if (integer === undefined || integer !== BigInt.asIntN(64, integer)) {
    // JavaScript's exporter sends any whole number as an integer, even 1e21.
    if (integer === undefined && typeof value !== "number") throw invalid(field, "an integer");
    writer.writeDoubleField(DOUBLE_VALUE, Number(value));
    return;
  }
  // pbf writes numbers, which cannot hold 64 bits.
  writer.writeTag(field.number, field.wireType);
  writer.realloc(10);
  let rest = BigInt.asUintN(64, integer);
  for (; rest > 0x7fn; rest >>= 7n) writer.buf[writer.pos++] = Number(rest & 0x7fn) | 0x80;
  writer.buf[writer.pos++] = Number(rest);
}

export function invalid(field: Field, expected: string): InvalidValueError {
  return new InvalidValueError(`"${field.name}" is not ${expected}`);
}
