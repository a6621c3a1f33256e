/** Next would compress a megabyte of scripts anew for each browser, so the build does it once. */
import { readdir, readFile, writeFile } from "node:fs/promises";
import type { IncomingMessage, ServerResponse } from "node:http";
import { extname, join } from "node:path";
import { constants, gzipSync } from "node:zlib";

const CHUNKS_DIR = join(import.meta.dirname, "../.next/static/chunks");
/** A name alone, which cannot lead out of the folder. */
const CHUNK_URL = /^\/_next\/static\/chunks\/([\w~-][\w.~-]*)$/;
const TAKES_GZIP = /(^|,)\s*gzip\s*(,|$)/;
const TYPES = new Map([
  [".js", "application/javascript; charset=UTF-8"],
  [".css", "text/css; charset=UTF-8"],
]);

export async function writeGzippedFiles(): Promise<void> {
  for (const name of await readdir(CHUNKS_DIR)) {
    if (!TYPES.has(extname(name))) continue;
    const path = join(CHUNKS_DIR, name);
    const gzipped = gzipSync(await readFile(path), { level: constants.Z_BEST_COMPRESSION });
    await writeFile(`${path}.gz`, gzipped);
  }
}

/** False leaves the request to Next, which serves the same files more slowly. */
export async function sendGzippedFile(request: IncomingMessage, response: ServerResponse) {
  const name = CHUNK_URL.exec(request.url ?? "")?.[1] ?? "";
  const type = TYPES.get(extname(name));
  if (!type || !TAKES_GZIP.test(request.headers["accept-encoding"] ?? "")) return false;
  const body = await readFile(join(CHUNKS_DIR, `${name}.gz`)).catch(() => undefined);
  if (!body) return false;
  response.writeHead(200, {
    "content-type": type,
    "content-encoding": "gzip",
    "content-length": body.length,
    // A file's name changes with its content.
    "cache-control": "public, max-age=31536000, immutable",
    vary: "Accept-Encoding",
  });
  response.end(body);
  return true;
}
