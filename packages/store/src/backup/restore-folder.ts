import { existsSync } from "node:fs";
import { join } from "node:path";

/** Where a restore builds a new cluster, until it is whole. */
export const restoreFolderOf = (clusterDir: string) => join(clusterDir, "../pglite.restoring");

/** A new, empty database there would be taken for the restored one. */
export function refuseKilledRestore(clusterDir: string): void {
  const folder = restoreFolderOf(clusterDir);
  if (existsSync(clusterDir) || !existsSync(folder)) return;
  throw new Error(
    `A restore into this directory did not finish. Run it again, or delete ${folder} to start with an empty database.`,
  );
}
