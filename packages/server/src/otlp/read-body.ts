import type { IncomingMessage } from "node:http";
import type { Readable } from "node:stream";
import { createGunzip } from "node:zlib";
import { HttpError } from "../http-error.ts";

type Take = (bytes: number) => void;

/**
 * The request's body, decompressed. Refuses it as soon as it is known to pass `maxBytes`, or when
 * `take`, which is told of every piece that is kept, throws.
 */
export async function readBody(
  request: IncomingMessage,
  maxBytes: number,
  take: Take,
): Promise<Buffer> {
  const encoding = request.headers["content-encoding"]?.toLowerCase() || "identity";
  if (encoding !== "identity" && encoding !== "gzip") {
    throw new HttpError(415, "Content-Encoding must be gzip, or absent.");
  }
  if (Number(request.headers["content-length"]) > maxBytes) throw tooLarge(maxBytes);

  const body = await collect(
    request,
    maxBytes,
    take,
    () => "The connection closed in mid-request.",
  );
  if (encoding === "identity" || body.length === 0) return body;
  const gunzip = createGunzip({ chunkSize: 256 * 1024 }).end(body);
  return collect(gunzip, maxBytes, take, (error) => `invalid gzip: ${error.message}`).finally(() =>
    gunzip.destroy(),
  );
}

/** Leaving a `for await` early would destroy the socket before the refusal is sent. */
function collect(
  stream: Readable,
  maxBytes: number,
  take: Take,
  describe: (error: Error) => string,
): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    let chunks: Buffer[] = [];
    let size = 0;
    const keep = (chunk: Buffer) => {
      try {
        size += chunk.length;
        if (size > maxBytes) throw tooLarge(maxBytes);
        take(chunk.length);
        chunks.push(chunk);
      } catch (refusal) {
        chunks = [];
        stream.off("data", keep);
        reject(refusal);
      }
    };
    stream
      .on("data", keep)
      .once("end", () => resolve(Buffer.concat(chunks.splice(0))))
      .once("error", (error) => reject(new HttpError(400, describe(error))));
  });
}

function tooLarge(maxBytes: number): HttpError {
  return new HttpError(
    413,
    `A request may hold ${maxBytes.toLocaleString("en")} bytes, compressed or not. Send smaller batches.`,
  );
}
