import { closeSync, existsSync, mkdirSync, openSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { DiskRoom } from "./disk-room.ts";

/** The PostgreSQL inside the pinned PGlite. Another major cannot read its files. */
const POSTGRES_MAJOR = "19";

const CLUSTER = "pglite";

export interface DataDirectory {
  /** Where PostgreSQL's own files are, or will be. */
  clusterDir: string;
  room: DiskRoom;
  release(): void;
}

export class DataDirectoryInUseError extends Error {
  override name = "DataDirectoryInUseError";
}

export function holdsDatabase(dataDir: string): boolean {
  return existsSync(join(dataDir, CLUSTER));
}

/** Creates the directory if need be, and holds it for this process alone. */
export async function claimDataDirectory(path: string): Promise<DataDirectory> {
  const dataDir = resolve(path);
  const clusterDir = join(dataDir, CLUSTER);
  const room = new DiskRoom(dataDir);
  // A native module, so a server that uses DATABASE_URL never loads it.
  const { tryLock } = await import("fs-native-extensions");

  // The kernel holds the lock for as long as the file is open, so it ends with the process.
  const lock = openLockFile(dataDir);
  try {
    if (!tryLock(lock)) {
      throw new DataDirectoryInUseError(
        `The data directory ${dataDir} is in use by another Belay server. Stop that one, or choose another directory with --data.`,
      );
    }
    if (existsSync(clusterDir)) checkVersion(clusterDir);
    else room.ensure();
  } catch (error) {
    closeSync(lock);
    throw error;
  }
  return {
    clusterDir,
    room,
    release: () => closeSync(lock),
  };
}

function openLockFile(dataDir: string): number {
  try {
    mkdirSync(dataDir, { recursive: true, mode: 0o700 });
    return openSync(join(dataDir, "belay.lock"), "a+", 0o600);
  } catch (cause) {
    throw new Error(`Cannot use ${dataDir} as the data directory (${cause}).`, { cause });
  }
}

function checkVersion(clusterDir: string): void {
  const versionFile = join(clusterDir, "PG_VERSION");
  if (!existsSync(versionFile)) {
    throw new Error(
      `${clusterDir} is not a Belay database, or has lost files. Move it away, or choose another directory with --data.`,
    );
  }
  const major = readFileSync(versionFile, "utf8").trim();
  if (major !== POSTGRES_MAJOR) {
    throw new Error(
      `${clusterDir} was written by PostgreSQL ${major}, and this Belay embeds PostgreSQL ${POSTGRES_MAJOR}. Open it with the Belay that wrote it, or choose another directory with --data.`,
    );
  }
}
