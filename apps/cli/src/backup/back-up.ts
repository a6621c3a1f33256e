import { pipeline } from "node:stream/promises";
import { asOwner } from "../admin/as-owner.ts";
import type { DatabaseOptions } from "../admin/data-option.ts";
import { Progress } from "../import/progress.ts";
import { systemFault } from "../import/system-fault.ts";
import { describeBytes } from "../import/wording.ts";
import { createNewFile, type Save } from "./new-file.ts";

export async function backUp(path: string, options: DatabaseOptions): Promise<void> {
  if (path === "") throw new Error("Name a file for the backup.");
  if (path === "-" && process.stdout.isTTY) throw new Error("A backup is not text. Name a file.");
  const name = path === "-" ? "standard output" : path;
  const progress = new Progress(process.stderr);
  let bytes = 0;

  async function* received(body: AsyncIterable<Uint8Array>) {
    try {
      for await (const chunk of body) {
        bytes += chunk.length;
        progress.update(() => `${name}: ${describeBytes(bytes)}`);
        yield chunk;
      }
    } catch {
      throw new Error("The backup broke off before its end. The server's log says why.");
    }
  }
  const downloadWith = (save: Save) =>
    asOwner(options, async (api) => save(received(await api.request("GET", "/backup"))));

  try {
    if (path === "-") await downloadWith(print);
    else await createNewFile(path, downloadWith);
  } finally {
    progress.clear();
  }
  console.error(`Wrote ${describeBytes(bytes)} to ${name}`);
}

const print: Save = (chunks) =>
  pipeline(chunks, process.stdout, { end: false }).catch((error: unknown) => {
    throw new Error(`Cannot write to standard output: ${systemFault(error)}.`);
  });
