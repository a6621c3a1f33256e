/** Reads a stream in pieces of a chosen length. */
export class ByteSource {
  readonly #chunks: AsyncIterator<Uint8Array>;
  #unread: Uint8Array = new Uint8Array();
  /** How many bytes have been taken. */
  position = 0;

  constructor(chunks: AsyncIterable<Uint8Array>) {
    this.#chunks = chunks[Symbol.asyncIterator]();
  }

  /** Gives fewer bytes only at the end of the stream. */
  async take(length: number): Promise<Buffer> {
    const parts: Uint8Array[] = [];
    for (let wanted = length; wanted > 0; ) {
      if (this.#unread.length === 0) {
        const next = await this.#chunks.next();
        if (next.done) break;
        this.#unread = next.value;
      }
      const part = this.#unread.subarray(0, wanted);
      this.#unread = this.#unread.subarray(part.length);
      parts.push(part);
      wanted -= part.length;
      this.position += part.length;
    }
    return Buffer.concat(parts);
  }
}
