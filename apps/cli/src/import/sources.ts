import { createReadStream } from "node:fs";
import { readdir, stat } from "node:fs/promises";
import { join } from "node:path";
import type { Readable } from "node:stream";
import { systemFault } from "./system-fault.ts";

export const STANDARD_INPUT = "-";
const CHUNK_BYTES = 256 * 1024;

export type Source =
  /** `size` is 0 for a pipe. */
  { name: string; size: number; open(): Readable } | { name: string; fault: string };

/** The file at `path`, or every file under it that is not hidden, in the order of their names. */
export async function* findSources(path: string): AsyncGenerator<Source> {
  if (path === STANDARD_INPUT) {
    return yield { name: "standard input", size: 0, open: () => process.stdin };
  }
  try {
    const found = await stat(path);
    if (!found.isDirectory()) {
      const open = () => createReadStream(path, { highWaterMark: CHUNK_BYTES });
      return yield { name: path, size: found.size, open };
    }
    const files = await filesUnder(path);
    if (files.length === 0) yield { name: path, fault: "the folder has no files" };
    for (const file of files) yield* findSources(file);
  } catch (error) {
    yield { name: path, fault: systemFault(error) };
  }
}

/** Links to folders are not followed, as they may lead in a circle. */
async function filesUnder(folder: string): Promise<string[]> {
  const files: string[][] = [];
  for (const entry of await readdir(folder, { withFileTypes: true })) {
    if (entry.name.startsWith(".")) continue;
    const path = join(folder, entry.name);
    if (entry.isDirectory()) files.push(await filesUnder(path));
    else if (entry.isFile() || (entry.isSymbolicLink() && !(await isFolder(path)))) {
      files.push([path]);
    }
  }
  return files.flat().sort();
}

function isFolder(path: string): Promise<boolean> {
  return stat(path).then(
    (found) => found.isDirectory(),
    () => false,
  );
}
