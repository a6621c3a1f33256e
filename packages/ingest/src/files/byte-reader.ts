export type Chunks = AsyncIterable<Uint8Array>;

/** Exact numbers of bytes from a stream of chunks. Each method gives fewer only at the end. */
export class ByteReader {
  readonly #chunks: AsyncIterator<Uint8Array>;
  #held: Buffer = Buffer.alloc(0);

  constructor(chunks: Chunks) {
    this.#chunks = chunks[Symbol.asyncIterator]();
  }

  async peek(length: number): Promise<Buffer> {
    const gathered: Uint8Array[] = [this.#held];
    for (let size = this.#held.length; size < length; ) {
      const { done, value } = await this.#chunks.next();
      if (done) break;
      gathered.push(value);
      size += value.length;
    }
    if (gathered.length > 1) this.#held = Buffer.concat(gathered);
    return this.#held.subarray(0, length);
  }

  async take(length: number): Promise<Buffer> {
    const bytes = await this.peek(length);
    this.#held = this.#held.subarray(bytes.length);
    return bytes;
  }

  async *rest(): AsyncGenerator<Buffer> {
    while ((await this.peek(1)).length > 0) yield this.take(this.#held.length);
  }
}
