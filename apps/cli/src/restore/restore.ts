import { createReadStream } from "node:fs";
import { formatCountOf } from "@belay/insights/numbers";
import { restoreBackup } from "@belay/store";
import { chooseLocation } from "../admin/choose-location.ts";
import type { DatabaseOptions } from "../admin/data-option.ts";
import { Progress } from "../import/progress.ts";
import { systemFault } from "../import/system-fault.ts";
import { describeBytes } from "../import/wording.ts";

export async function restore(path: string, { data }: DatabaseOptions): Promise<void> {
  const location = chooseLocation(data);
  if (path === "-" && process.stdin.isTTY) throw new Error("Pipe a backup in, or name its file.");
  const name = path === "-" ? "standard input" : path;
  const file = path === "-" ? process.stdin : createReadStream(path, { highWaterMark: 2 ** 20 });
  const progress = new Progress(process.stderr);

  async function* chunks() {
    let bytes = 0;
    try {
      for await (const chunk of file) {
        bytes += chunk.length;
        progress.update(() => `${name}: ${describeBytes(bytes)}`);
        yield chunk;
      }
    } catch (error) {
      throw new Error(`Cannot read ${name}: ${systemFault(error)}.`);
    }
  }

  try {
    const { takenAt, traces, handoffs } = await restoreBackup(chunks(), location);
    const place = "url" in location ? "the database at DATABASE_URL" : location.dataDir;
    progress.clear();
    console.log(
      `Restored ${place} as it was at ${takenAt}: ${formatCountOf(traces, "trace")}, ${formatCountOf(handoffs, "handoff")}.`,
    );
  } finally {
    progress.clear();
    file.destroy();
  }
}
