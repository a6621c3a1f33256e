import { readFile, stat } from "node:fs/promises";
import { getSystemErrorMap } from "node:util";
import { type DecodedBatch, decodeFile, MAX_FILE_BYTES, MalformedError } from "@belay/ingest";

/** The file's spans, or why it gives none. */
export async function readTraceFile(path: string): Promise<DecodedBatch | { fault: string }> {
  try {
    const file = await stat(path);
    if (file.isDirectory()) return { fault: "it is a folder; name the files in it" };
    if (file.size > MAX_FILE_BYTES) {
      return { fault: `it is larger than ${MAX_FILE_BYTES / 2 ** 20} MiB; split it` };
    }
    return decodeFile(await readFile(path));
  } catch (error) {
    if (error instanceof MalformedError) return { fault: error.message };
    const errno = error instanceof Error && "errno" in error ? Number(error.errno) : 0;
    const [, fault] = getSystemErrorMap().get(errno) ?? [];
    if (fault) return { fault };
    throw error;
  }
}
