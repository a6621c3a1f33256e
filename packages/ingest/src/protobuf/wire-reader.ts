import { PbfReader } from "pbf";
import { MalformedError } from "../errors.ts";
import { type Field, type Message, WireType } from "../schema.ts";

const MAX_VARINT_BYTES = 10;

/** pbf's reader with the bounds and wire-type checks that it leaves out. */
export class WireReader extends PbfReader {
  /** Where the open field's value ends, and the next field starts. At first, the whole input is open. */
  end = this.length;
  readonly buffer: Buffer;

  constructor(bytes: Uint8Array) {
    super(new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength));
    this.buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  }

  /**
   * Opens the field at `at` of a message that ends at `limit`, so that its value lies between
   * `pos` and `end`. Returns nothing for a field that the schema does not know.
   */
  open(message: Message, at: number, limit: number): Field | undefined {
    this.pos = at;
    const tag = this.#checkedVarint(message, limit);
    if (tag < 8 || tag > 0xffffffff) throw malformed(message, "has an invalid field number");
    const wireType = tag & 7;
    const field = message.fields[tag >>> 3];
    if (field && field.wireType !== wireType) {
      throw malformed(message, `has wire type ${wireType} for its field ${field.name}`);
    }
    const length = this.#valueLength(message, wireType, limit);
    this.end = this.pos + length;
    if (this.end > limit) {
      throw malformed(message, `is cut short: a field needs ${this.end - limit} more bytes`);
    }
    return field;
  }

  /** Reads the open field as a `message`, opening each of its known fields in turn. */
  eachField(message: Message, visit: (name: string) => void): void {
    for (let at = this.pos, limit = this.end; at < limit; ) {
      const field = this.open(message, at, limit);
      at = this.end;
      if (field) visit(field.name);
    }
  }

  /** Like `eachField`, for the fields of one name, and at the caller's pace. */
  *eachNamed(message: Message, name: string): Generator<void> {
    for (let at = this.pos, limit = this.end; at < limit; ) {
      const field = this.open(message, at, limit);
      at = this.end;
      if (field?.name === name) yield;
    }
  }

  text(): string {
    return this.buffer.toString("utf8", this.pos, this.end);
  }

  hex(): string {
    return this.buffer.toString("hex", this.pos, this.end);
  }

  bytes(): Uint8Array {
    return this.buf.subarray(this.pos, this.end);
  }

  /** One character a byte, which is quicker to make than `text`. */
  latin1(): string {
    return this.buffer.toString("latin1", this.pos, this.end);
  }

  uint64(): bigint {
    return this.dataView.getBigUint64(this.pos, true);
  }

  /** Decimal digits where a number would lose some. */
  int64(): number | string {
    const start = this.pos;
    const rounded = this.readVarint(true);
    if (Number.isSafeInteger(rounded)) return rounded;
    const groups = this.buf.subarray(start, this.end);
    const exact = groups.reduceRight((sum, byte) => (sum << 7n) | BigInt(byte & 0x7f), 0n);
    return BigInt.asIntN(64, exact).toString();
  }

  #valueLength(message: Message, wireType: number, limit: number): number {
    switch (wireType) {
      case WireType.delimited:
        return this.#checkedVarint(message, limit);
      case WireType.varint:
        return this.#varintLength(message, limit);
      case WireType.fixed64:
        return 8;
      case WireType.fixed32:
        return 4;
      default:
        throw malformed(message, `has a field of unknown wire type ${wireType}`);
    }
  }

  #checkedVarint(message: Message, limit: number): number {
    const first = this.buf[this.pos];
    if (first !== undefined && first < 0x80 && this.pos < limit) {
      this.pos++;
      return first;
    }
    this.#varintLength(message, limit);
    return this.readVarint();
  }

  #varintLength(message: Message, limit: number): number {
    for (let length = 1; length <= MAX_VARINT_BYTES; length++) {
      const byte = this.buf[this.pos + length - 1];
      if (byte === undefined || this.pos + length > limit) {
        throw malformed(message, "is cut short in the middle of a number");
      }
      if (byte < 0x80) return length;
    }
    throw malformed(message, `has a number longer than ${MAX_VARINT_BYTES} bytes`);
  }
}

function malformed(message: Message, fault: string): MalformedError {
  return new MalformedError(`invalid protobuf: ${message.name} ${fault}`);
}
