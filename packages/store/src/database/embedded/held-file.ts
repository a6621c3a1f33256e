import { closeSync, existsSync, openSync, readFileSync, rmSync, writeFileSync } from "node:fs";

// The lock is on a second file, because Windows lets nobody read a file that is locked.
const lockOf = (path: string) => `${path}.lock`;

/**
 * Writes a private file that counts only while this process lives: the kernel drops its lock even
 * after `kill -9`. Only the holder of the data directory may call it. Returns what removes it.
 */
export async function holdFile(path: string, text: string): Promise<() => void> {
  const { waitForLock } = await import("fs-native-extensions");
  // A file that was left behind would keep its own mode.
  rmSync(path, { force: true });
  writeFileSync(path, text, { mode: 0o600, flag: "wx" });
  const lock = openSync(lockOf(path), "a+", 0o600);
  await waitForLock(lock);
  return () => {
    closeSync(lock);
    rmSync(path, { force: true });
  };
}

/** Undefined if there is no such file, or if the process that wrote it has ended. */
export async function readHeldFile(path: string): Promise<string | undefined> {
  if (!existsSync(lockOf(path))) return undefined;
  const { tryLock } = await import("fs-native-extensions");
  const lock = openSync(lockOf(path), "r");
  try {
    // Shared, so that two readers do not take each other for the writer.
    return tryLock(lock, { shared: true }) ? undefined : readFileSync(path, "utf8");
  } finally {
    closeSync(lock);
  }
}
