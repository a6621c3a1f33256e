import type { Context } from "hono";

interface File {
  name: string;
  type: string;
  parts: AsyncIterator<Uint8Array | string>;
  /** Taken from `parts` already: only a failure before the first byte can still have a status. */
  first: IteratorResult<Uint8Array | string>;
}

/** Sends a file as it is made, no faster than the client reads it. */
export function download(c: Context, { name, type, parts, first }: File) {
  let next: File["first"] | undefined = first;
  const body = new ReadableStream({
    async pull(controller) {
      const { done, value } = next ?? (await parts.next());
      next = undefined;
      if (done) controller.close();
      else controller.enqueue(Buffer.from(value));
    },
  });
  return c.body(body, 200, {
    "content-type": type,
    "content-disposition": `attachment; filename="${name}"`,
    // Without it, the adapter would end the answer as if whole after an early failure.
    "transfer-encoding": "chunked",
  });
}
