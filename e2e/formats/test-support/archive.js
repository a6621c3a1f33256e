import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { brotliCompressSync, brotliDecompressSync, constants } from "node:zlib";

/** Returns the plain bytes. The large window spans a cluster's three almost equal databases. */
export function packFolder(folder, file) {
  const anonymous = ["--owner=0", "--group=0", "--numeric-owner"];
  const tar = execFileSync("tar", ["-c", ...anonymous, "-C", folder, "."], { maxBuffer: Infinity });
  const params = {
    [constants.BROTLI_PARAM_QUALITY]: 9,
    [constants.BROTLI_PARAM_LARGE_WINDOW]: 1,
    [constants.BROTLI_PARAM_LGWIN]: 26,
  };
  writeFileSync(file, brotliCompressSync(tar, { params }));
  return tar;
}

export function unpackFolder(file, folder) {
  const params = { [constants.BROTLI_DECODER_PARAM_LARGE_WINDOW]: 1 };
  const input = brotliDecompressSync(readFileSync(file), { params, chunkSize: 2 ** 20 });
  mkdirSync(folder, { recursive: true });
  execFileSync("tar", ["-x", "--no-same-owner", "-C", folder], { input });
  return folder;
}
