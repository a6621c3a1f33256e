import { rmSync } from "node:fs";
import { mkdtemp } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";

// Ctrl-C would otherwise skip the "exit" event, and leave gigabytes behind.
for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => process.exit(1));

/** Lends a new folder, and removes it afterwards. */
export async function inScratch<Result>(use: (folder: string) => Promise<Result>): Promise<Result> {
  const folder = await mkdtemp(join(tmpdir(), "belay-bench-"));
  const remove = () => rmSync(folder, { recursive: true, maxRetries: 5 });
  process.once("exit", remove);
  return use(folder).finally(() => {
    process.off("exit", remove);
    remove();
  });
}
