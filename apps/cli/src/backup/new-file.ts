import { randomBytes } from "node:crypto";
import { lstatSync, rmSync } from "node:fs";
import { open, rename, rm, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { systemFault } from "../import/system-fault.ts";

export type Save = (chunks: AsyncIterable<Uint8Array>) => Promise<void>;

/**
 * Makes a private file that appears whole and durable, or not at all, and replaces none. A bad
 * path is refused before `fill` is called.
 */
export async function createNewFile(
  path: string,
  fill: (save: Save) => Promise<void>,
): Promise<void> {
  const draft = `${path}.${randomBytes(4).toString("hex")}.partial`;
  const writing = (work: () => Promise<void>) =>
    work().catch((error: unknown) => {
      throw new Error(`Cannot write ${path}: ${systemFault(error)}.`);
    });
  await writing(async () => {
    checkFree(path);
    await writeFile(draft, "", { flag: "wx", mode: 0o600 });
  });

  const onSignal = (signal: NodeJS.Signals) => {
    rmSync(draft, { force: true });
    process.kill(process.pid, signal);
  };
  process.once("SIGINT", onSignal).once("SIGTERM", onSignal);
  try {
    await fill((chunks) => writing(() => writeFile(draft, chunks, { flag: "r+" })));
    await writing(async () => {
      await sync(draft, "r+");
      checkFree(path);
      await rename(draft, path);
      // Windows neither needs nor allows it for a directory.
      if (process.platform !== "win32") await sync(dirname(path), "r");
    });
  } finally {
    await rm(draft, { force: true });
    process.off("SIGINT", onSignal).off("SIGTERM", onSignal);
  }
}

function checkFree(path: string): void {
  const found = lstatSync(path, { throwIfNoEntry: false });
  if (found?.isDirectory()) throw new Error(`${path} is a directory. Name a new file.`);
  if (found) throw new Error(`${path} already exists. Name a new file.`);
}

async function sync(path: string, flags: "r" | "r+"): Promise<void> {
  const file = await open(path, flags);
  await file.sync().finally(() => file.close());
}
