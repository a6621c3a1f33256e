/** How SQL packs many buckets into one value, and how they are found in it. */
import { Prisma } from "../generated/client.ts";

/** Buckets of one tier that have the same labels. */
export interface Frame {
  tier: number;
  labels: string[];
  minutes: number[];
  /** Where each one's tally lies in the bytes. */
  starts: number[];
  ends: number[];
}

/** An aggregate over buckets of the series `s`, which is null if there are no buckets. */
export function frameOf(tier: number, filter = ""): Prisma.Sql {
  return Prisma.raw(`int4send(${tier}) || s.labels
    || array_send(array_agg(minute) ${filter}) || array_send(array_agg(tally) ${filter})`);
}

export function framesIn(bytes: Uint8Array): Frame[] {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const text = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  let at = 0;
  /** What `array_send` wrote: a header, which is shorter if empty, and each item after its length. */
  function readArray(read: (start: number, end: number) => void): void {
    const count = view.getInt32(at) === 0 ? 0 : view.getInt32(at + 12);
    at += count === 0 ? 12 : 20;
    for (let left = count; left > 0; left--) {
      const start = at + 4;
      at = start + view.getInt32(at);
      read(start, at);
    }
  }
  const frames: Frame[] = [];
  while (at < bytes.length) {
    const frame: Frame = { tier: view.getInt32(at), labels: [], minutes: [], starts: [], ends: [] };
    at += 4;
    readArray((start, end) => frame.labels.push(text.toString("utf8", start, end)));
    readArray((start) => frame.minutes.push(view.getInt32(start)));
    readArray((start, end) => {
      frame.starts.push(start);
      frame.ends.push(end);
    });
    frames.push(frame);
  }
  return frames;
}
