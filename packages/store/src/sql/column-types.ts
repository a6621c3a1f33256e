/**
 * Columns as arrays in PostgreSQL's binary format. `pg` sends bytes as a binary parameter, so
 * nothing is escaped, written as hex or parsed.
 */
export interface ColumnType<Value> {
  /** The array's element type, and its OID. */
  name: string;
  oid: number;
  /** Turns an element into the column's type, where the two differ. */
  cast?: string;
  maxBytes(value: Value): number;
  /** Returns the offset after what it wrote. */
  write(into: Buffer, at: number, value: Value): number;
}

const POSTGRES_EPOCH_MS = Date.UTC(2000, 0, 1);

function fixed<Value>(
  name: string,
  oid: number,
  bytes: number,
  write: ColumnType<Value>["write"],
): ColumnType<Value> {
  return { name, oid, maxBytes: () => bytes, write };
}

const writeHex = (into: Buffer, at: number, value: string) => at + into.write(value, at, "hex");

export const bool = fixed<boolean>("bool", 16, 1, (into, at, value) => into.writeUInt8(+value, at));
export const int4 = fixed<number>("int4", 23, 4, (into, at, value) => into.writeInt32BE(value, at));
export const int8 = fixed<bigint | number>("int8", 20, 8, (into, at, value) =>
  into.writeBigInt64BE(BigInt(value), at),
);
export const float8 = fixed<number>("float8", 701, 8, (into, at, value) =>
  into.writeDoubleBE(value, at),
);
/** From whole milliseconds since 1970. */
export const timestamp = fixed<number>("timestamp", 1114, 8, (into, at, ms) =>
  into.writeBigInt64BE(BigInt(ms - POSTGRES_EPOCH_MS) * 1000n, at),
);
export const hexTraceId = fixed("uuid", 2950, 16, writeHex);
export const hexSpanId = fixed("bytea", 17, 8, writeHex);

export const bytea: ColumnType<Uint8Array> = {
  name: "bytea",
  oid: 17,
  maxBytes: (value) => value.length,
  write(into, at, value) {
    into.set(value, at);
    return at + value.length;
  },
};

export const text: ColumnType<string> = {
  name: "text",
  oid: 25,
  maxBytes: (value) => 3 * value.length,
  write: (into, at, value) => at + into.write(value, at),
};

const arrayLiteral = (items: readonly string[]) =>
  `{${items.map((item) => `"${item.replace(/["\\]/g, "\\$&")}"`).join(",")}}`;

/** Arrays of uneven length cannot nest, so each list travels as the text of an array. */
export const textList: ColumnType<readonly string[]> = {
  ...text,
  cast: "::text[]",
  maxBytes: (items) => text.maxBytes(arrayLiteral(items)),
  write: (into, at, items) => text.write(into, at, arrayLiteral(items)),
};

/** `undefined` is NULL. The layout is the one that `array_recv` reads. */
export function encodeArray<Value>(
  type: ColumnType<Value>,
  values: readonly (Value | undefined)[],
): Buffer {
  const [dimensions, hasNulls, lowerBound] = [1, 1, 1];
  const header = [dimensions, hasNulls, type.oid, values.length, lowerBound];
  let size = 4 * (header.length + values.length);
  for (const value of values) if (value !== undefined) size += type.maxBytes(value);

  const array = Buffer.allocUnsafe(size);
  let at = 0;
  for (const field of header) at = array.writeInt32BE(field, at);
  for (const value of values) {
    const start = at + 4;
    const end = value === undefined ? start : type.write(array, start, value);
    array.writeInt32BE(value === undefined ? -1 : end - start, at);
    at = end;
  }
  return array.subarray(0, at);
}
