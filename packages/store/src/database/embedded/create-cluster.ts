import { closeSync, mkdirSync, openSync, readdirSync, renameSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { PGlite } from "@electric-sql/pglite";
import { syncDescriptor } from "./durable-fs.ts";

/** Builds the cluster beside its place and then renames it, so a crash never leaves half of one. */
export async function createCluster(clusterDir: string): Promise<void> {
  const draft = `${clusterDir}.new`;
  rmSync(draft, { recursive: true, force: true });
  mkdirSync(draft, { mode: 0o700 });

  const pglite = await PGlite.create(draft);
  await pglite.close();

  publishCluster(draft, clusterDir);
}

/** Makes a stopped cluster durable, then moves it into its place. */
export function publishCluster(draft: string, clusterDir: string): void {
  syncTree(draft);
  renameSync(draft, clusterDir);
  sync(dirname(clusterDir), "r");
}

function syncTree(directory: string): void {
  for (const entry of readdirSync(directory, { withFileTypes: true })) {
    const path = join(directory, entry.name);
    if (entry.isDirectory()) syncTree(path);
    else sync(path, "r+");
  }
  sync(directory, "r");
}

function sync(path: string, flags: "r" | "r+"): void {
  const descriptor = openSync(path, flags);
  syncDescriptor(descriptor);
  closeSync(descriptor);
}
