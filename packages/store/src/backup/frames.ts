/**
 * The envelope of a backup: a signature, a format number, frames and an end mark.
 *
 *   frame = tag (u16), length (u32), CRC-32 of those two (u32), payload, SHA-256 of the file so far
 *
 * Each frame is checked before anything reads it. The CRC tells a damaged length from a short file.
 */
import { createHash } from "node:crypto";
import { crc32 } from "node:zlib";
import { ByteSource } from "./byte-source.ts";

export interface Frame {
  tag: number;
  payload: Buffer;
}

const SIGNATURE = Buffer.from("BELAY BACKUP\0");
const FORMAT = 1;
const END: Frame = { tag: 0xffff, payload: Buffer.alloc(0) };
const HEAD_BYTES = 10;
const DIGEST_BYTES = 32;

/** A frame holds at least one row, and a row may hold the largest request that ingest accepts. */
export const MAX_FRAME_BYTES = 2 ** 29;

export const damaged = (fault: string) => new Error(`The backup is damaged: ${fault}.`);

export async function* writeFrames(frames: AsyncIterable<Frame>): AsyncGenerator<Buffer> {
  const hash = createHash("sha256");
  let preamble = Buffer.from([...SIGNATURE, FORMAT]);
  function seal({ tag, payload }: Frame): Buffer {
    const parts = [preamble, headOf(tag, payload.length), payload];
    preamble = Buffer.alloc(0);
    for (const part of parts) hash.update(part);
    return Buffer.concat([...parts, hash.copy().digest()]);
  }
  for await (const frame of frames) yield seal(frame);
  yield seal(END);
}

function headOf(tag: number, length: number): Buffer {
  const head = Buffer.alloc(HEAD_BYTES);
  head.writeUInt16BE(tag);
  head.writeUInt32BE(length, 2);
  head.writeUInt32BE(crc32(head.subarray(0, 6)), 6);
  return head;
}

/** Ends only once it has seen the end mark, and nothing after it. */
export async function* readFrames(file: AsyncIterable<Uint8Array>): AsyncGenerator<Frame> {
  const source = new ByteSource(file);
  const hash = createHash("sha256").update(await readPreamble(source));
  async function take(length: number): Promise<Buffer> {
    const bytes = await source.take(length);
    if (bytes.length === length) return bytes;
    throw new Error(`The backup is cut short: it has no end mark after ${source.position} bytes.`);
  }

  for (;;) {
    const mismatch = `the checksum of the part at byte ${source.position} does not match`;
    const head = await take(HEAD_BYTES);
    const [tag, length] = [head.readUInt16BE(), head.readUInt32BE(2)];
    if (!head.equals(headOf(tag, length)) || length > MAX_FRAME_BYTES) throw damaged(mismatch);
    const payload = await take(length);
    const digest = hash.update(head).update(payload).copy().digest();
    if (!digest.equals(await take(DIGEST_BYTES))) throw damaged(mismatch);
    if (tag === END.tag) break;
    yield { tag, payload };
  }
  if ((await source.take(1)).length > 0) throw damaged("it goes on after its end mark");
}

async function readPreamble(source: ByteSource): Promise<Buffer> {
  const preamble = await source.take(SIGNATURE.length + 1);
  if (preamble.length === 0) throw new Error("This is not a Belay backup: it is empty.");
  if (!preamble.subarray(0, -1).equals(SIGNATURE)) {
    throw new Error(
      'This is not a Belay backup. Give the file as "belay backup" wrote it, not compressed again or saved as text.',
    );
  }
  const format = preamble.at(-1);
  if (format !== FORMAT) {
    throw new Error(
      `The backup has format ${format}, and this Belay reads format ${FORMAT}. Upgrade Belay.`,
    );
  }
  return preamble;
}
