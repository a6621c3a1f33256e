/**
 * Columns as arrays in PostgreSQL's binary format. `pg` sends bytes as a binary parameter, so
 * nothing is escaped, written as hex or parsed.
 */
import { ByteWriter } from "../formats/byte-writer.ts";

export interface ColumnType<Value> {
  /** The array's element type, and its OID. */
  name: string;
  oid: number;
  /** Turns an element into the column's type, where the two differ. */
  cast: string;
  write(out: ByteWriter, value: Value): void;
}

const POSTGRES_EPOCH_MS = Date.UTC(2000, 0, 1);
const NULL_LENGTH = -1;

function columnType<Value>(
  name: string,
  oid: number,
  write: ColumnType<Value>["write"],
  cast = "",
): ColumnType<Value> {
  return { name, oid, cast, write };
}

export const bool = columnType<boolean>("bool", 16, (out, value) => out.byte(+value));
export const int4 = columnType<number>("int4", 23, (out, value) => out.int32(checkInt4(value)));
export const int8 = columnType<bigint | number>("int8", 20, (out, value) =>
  out.int64(BigInt(value)),
);
export const float8 = columnType<number>("float8", 701, (out, value) => out.double(value));
/** From whole milliseconds since 1970. */
export const timestamp = columnType<number>("timestamp", 1114, (out, ms) =>
  out.int64(BigInt(ms - POSTGRES_EPOCH_MS) * 1000n),
);
export const hexTraceId = columnType<string>("uuid", 2950, (out, value) => out.hex(value));
export const hexSpanId = columnType<string>("bytea", 17, (out, value) => out.hex(value));
export const bytea = columnType<Uint8Array>("bytea", 17, (out, value) => out.bytes(value));
export const text = columnType<string>("text", 25, (out, value) => out.text(value));

/** Arrays of uneven length cannot nest, so each list travels as the text of an array. */
export const textList = columnType<readonly string[]>("text", 25, writeList, "::text[]");

const ESCAPED = /["\\]/g;

function writeList(out: ByteWriter, items: readonly string[]): void {
  const plain = items.join("").search(ESCAPED) === -1;
  const escaped = plain ? items : items.map((item) => item.replace(ESCAPED, "\\$&"));
  out.text(items.length === 0 ? "{}" : `{"${escaped.join('","')}"}`);
}

function checkInt4(value: number): number {
  if (value >= 2 ** 31 || value < -(2 ** 31)) throw new RangeError(`${value} is not an int4.`);
  return value;
}

const out = new ByteWriter();

/** `undefined` is NULL. The layout is the one that `array_recv` reads. */
export function encodeArray<Value>(
  type: ColumnType<Value>,
  values: readonly (Value | undefined)[],
): Uint8Array {
  const [dimensions, hasNulls, lowerBound] = [1, 1, 1];
  out.begin();
  for (const field of [dimensions, hasNulls, type.oid, values.length, lowerBound]) out.int32(field);
  for (let index = 0; index < values.length; index++) {
    const value = values[index];
    const lengthAt = out.length;
    out.int32(NULL_LENGTH);
    if (value === undefined) continue;
    type.write(out, value);
    out.setInt32(lengthAt, out.length - lengthAt - 4);
  }
  return out.finish();
}
