import type { IncomingMessage } from "node:http";
import { promisify } from "node:util";
import { gunzip } from "node:zlib";
import { HttpError } from "../http-error.ts";

const decompress = promisify(gunzip);

/** The request's body, decompressed. Refuses it as soon as it is known to pass `maxBytes`. */
export async function readBody(request: IncomingMessage, maxBytes: number): Promise<Buffer> {
  const encoding = request.headers["content-encoding"]?.toLowerCase() || "identity";
  if (encoding !== "identity" && encoding !== "gzip") {
    throw new HttpError(415, "Content-Encoding must be gzip, or absent.");
  }
  if (Number(request.headers["content-length"]) > maxBytes) throw tooLarge(maxBytes);

  const body = await collect(request, maxBytes);
  if (encoding === "identity" || body.length === 0) return body;
  return decompress(body, { maxOutputLength: maxBytes, chunkSize: 256 * 1024 }).catch(
    (error: NodeJS.ErrnoException) => {
      if (error.code === "ERR_BUFFER_TOO_LARGE") throw tooLarge(maxBytes);
      throw new HttpError(400, `invalid gzip: ${error.message}`);
    },
  );
}

/** Leaving a `for await` early would destroy the socket before the refusal is sent. */
function collect(request: IncomingMessage, maxBytes: number): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    let chunks: Buffer[] = [];
    let size = 0;
    const take = (chunk: Buffer) => {
      size += chunk.length;
      chunks.push(chunk);
      if (size <= maxBytes) return;
      chunks = [];
      request.off("data", take);
      reject(tooLarge(maxBytes));
    };
    request
      .on("data", take)
      .once("end", () => resolve(Buffer.concat(chunks.splice(0))))
      .once("error", () => reject(new HttpError(400, "The connection closed in mid-request.")));
  });
}

function tooLarge(maxBytes: number): HttpError {
  return new HttpError(
    413,
    `A request may hold ${maxBytes.toLocaleString("en")} bytes, compressed or not. Send smaller batches.`,
  );
}
