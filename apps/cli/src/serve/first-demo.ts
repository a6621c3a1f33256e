import { existsSync } from "node:fs";
import { rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Store } from "@belay/store";
import { runDemo } from "../demo/run-demo.ts";

/**
 * Fills an empty database with the demo. A file marks the fill until it has finished, so the next
 * start completes one that was cut short.
 */
export async function fillFirstDemo(
  store: Store,
  { dataDir, url, signal }: { dataDir: string; url: string; signal: AbortSignal },
): Promise<void> {
  const marker = join(dataDir, "demo-unfinished");
  if (!existsSync(marker) && !(await store.isEmpty())) return;
  await writeFile(marker, "", { flush: true });
  await runDemo({ url }, signal);
  await rm(marker);
}
