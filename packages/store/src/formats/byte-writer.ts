const FIRST_BYTES = 64 * 1024;
const MAX_KEPT_BYTES = 8 * 1024 * 1024;
/** Up to here, copying characters one by one is quicker than a call into Node. */
const SHORT_TEXT = 32;

/**
 * Builds one value after another in the same memory, since making a buffer and a view of it costs
 * more than filling a small one. Numbers of a fixed width are big-endian.
 */
export class ByteWriter {
  length = 0;
  #buffer = Buffer.allocUnsafeSlow(FIRST_BYTES);
  #view = new DataView(this.#buffer.buffer);

  begin(): void {
    this.length = 0;
  }

  /** A copy of what was written since `begin`. */
  finish(): Uint8Array {
    const bytes = Buffer.allocUnsafe(this.length);
    bytes.set(new Uint8Array(this.#view.buffer, 0, this.length));
    if (this.#buffer.length > MAX_KEPT_BYTES) this.#moveTo(Buffer.allocUnsafeSlow(FIRST_BYTES));
    return bytes;
  }

  byte(value: number): void {
    const at = this.#claim(1);
    this.#buffer[at] = value;
  }

  int32(value: number): void {
    this.setInt32(this.#claim(4), value);
  }

  setInt32(at: number, value: number): void {
    this.#view.setInt32(at, value);
  }

  int64(value: bigint): void {
    const at = this.#claim(8);
    this.#view.setBigInt64(at, value);
  }

  double(value: number, littleEndian = false): void {
    const at = this.#claim(8);
    this.#view.setFloat64(at, value, littleEndian);
  }

  /** A whole number from 0 to 2^53, as protobuf writes it. */
  varint(value: number): void {
    let rest = value;
    for (; rest >= 0x80; rest = Math.floor(rest / 0x80)) this.byte((rest & 0x7f) | 0x80);
    this.byte(rest);
  }

  bytes(value: Uint8Array): void {
    const at = this.#claim(value.length);
    this.#buffer.set(value, at);
  }

  /** The bytes that the digits spell. */
  hex(digits: string): void {
    let at = this.#claim(digits.length >> 1);
    for (let index = 0; index < digits.length; index += 2) {
      this.#buffer[at++] = (hexDigit(digits, index) << 4) | hexDigit(digits, index + 1);
    }
  }

  /** In UTF-8. */
  text(value: string): void {
    const at = this.#claim(3 * value.length);
    const buffer = this.#buffer;
    let copied = 0;
    for (; value.length <= SHORT_TEXT && copied < value.length; copied++) {
      const code = value.charCodeAt(copied);
      if (code >= 0x80) break;
      buffer[at + copied] = code;
    }
    this.length = at + (copied === value.length ? copied : buffer.write(value, at));
  }

  /** After its length in bytes, as a varint. */
  sizedText(value: string): void {
    const at = this.length;
    // A short text's length fits one byte, which can be put right afterwards.
    const isShort = value.length <= SHORT_TEXT;
    this.varint(isShort ? 0 : Buffer.byteLength(value));
    this.text(value);
    if (isShort) this.#buffer[at] = this.length - at - 1;
  }

  /** Makes room, and returns where it starts. */
  #claim(bytes: number): number {
    const at = this.length;
    this.length += bytes;
    if (this.length > this.#buffer.length) this.#grow();
    return at;
  }

  #grow(): void {
    const buffer = Buffer.allocUnsafeSlow(2 * this.length);
    buffer.set(this.#buffer);
    this.#moveTo(buffer);
  }

  #moveTo(buffer: Buffer<ArrayBuffer>): void {
    this.#buffer = buffer;
    this.#view = new DataView(buffer.buffer);
  }
}

function hexDigit(hex: string, at: number): number {
  const code = hex.charCodeAt(at);
  return (code & 15) + (code >> 6) * 9;
}
