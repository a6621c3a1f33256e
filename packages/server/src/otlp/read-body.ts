import type { IncomingMessage } from "node:http";
import type { Readable } from "node:stream";
import { createGunzip } from "node:zlib";
import { HttpError } from "../http-error.ts";
import { HTTP_LIMITS } from "../limits.ts";

type Take = (bytes: number) => void;

/** What a request, and each piece of its body, takes in memory even if it is empty. */
const [REQUEST_BYTES, PIECE_BYTES] = [16 * 1024, 256];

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
  take(REQUEST_BYTES);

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
  let deadline: NodeJS.Timeout | undefined;
  return new Promise<Buffer>((resolve, reject) => {
    let chunks: Buffer[] = [];
    let size = 0;
    const refuse = (refusal: unknown) => {
      chunks = [];
      stream.off("data", keep);
      reject(refusal);
    };
    const keep = (chunk: Buffer) => {
      try {
        size += chunk.length;
        if (size > maxBytes) throw tooLarge(maxBytes);
        take(Math.max(chunk.length, PIECE_BYTES));
        chunks.push(chunk);
      } catch (refusal) {
        refuse(refusal);
      }
    };
    deadline = setTimeout(() => refuse(tooSlow()), HTTP_LIMITS.bodySeconds * 1000);
    stream
      .on("data", keep)
      .once("end", () => resolve(Buffer.concat(chunks.splice(0))))
      .once("error", (error) => refuse(new HttpError(400, describe(error))));
  }).finally(() => clearTimeout(deadline));
}

/** Not 408, which exporters do not retry: the delay may have been the network's, or Belay's own. */
function tooSlow(): HttpError {
  return new HttpError(503, `The body did not arrive within ${HTTP_LIMITS.bodySeconds} s.`);
}

function tooLarge(maxBytes: number): HttpError {
  return new HttpError(
    413,
    `A request may hold ${maxBytes.toLocaleString("en")} bytes, compressed or not. Send smaller batches.`,
  );
}
