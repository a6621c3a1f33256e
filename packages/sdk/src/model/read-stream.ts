import { runtime } from "../runtime.ts";
import { TIMED_OUT, within } from "../within.ts";
import type { ModelChunk, ModelReply } from "./model.ts";

export interface StreamOptions {
  idleMs: number;
  signal: AbortSignal;
  onText: (delta: string) => void;
}

/** Reads a stream to its reply. However that ends, the stream is closed and its request aborted. */
export async function readStream(
  open: (signal: AbortSignal) => AsyncIterable<ModelChunk>,
  { idleMs, signal, onText }: StreamOptions,
): Promise<ModelReply> {
  const reading = new AbortController();
  const chunks = open(reading.signal)[Symbol.asyncIterator]();
  try {
    for (;;) {
      const next = await within(chunks.next(), runtime.clock, idleMs, signal);
      if (next === TIMED_OUT)
        throw new DOMException(`The stream was silent for ${idleMs} ms.`, "TimeoutError");
      if (next.done) {
        const message = "The stream ended before its reply did.";
        throw Object.assign(new Error(message), { code: "ERR_STREAM_PREMATURE_CLOSE" });
      }
      if (next.value.type === "finish") return next.value.reply;
      signal.throwIfAborted();
      if (next.value.type === "text" && next.value.text) onText(next.value.text);
    }
  } catch (error) {
    reading.abort(error);
    throw error;
  } finally {
    // Not awaited: a stream that hangs would hang here too.
    Promise.resolve(chunks.return?.()).catch(() => {});
  }
}
