import { rmSync, statfsSync } from "node:fs";
import { open } from "node:fs/promises";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { spawnWatched } from "../../test-support/belay-process.ts";
import { folderForTest } from "./trial.ts";

const MIB = 2 ** 20;
const TMPFS = 0x01021994;

/** Runs a command in a user namespace, as a user who is not root there. */
export const AS_ANOTHER_USER = ["unshare", "--map-user=1", "--map-group=1"];

/**
 * A tmpfs in a mount namespace of its own, so it needs no privilege and ends with the test. Only a
 * command that is run through `launcher` finds it at `path`.
 */
export async function smallDisk(sizeMib: number) {
  const path = folderForTest();
  const [unshare, ...asUser] = AS_ANOTHER_USER;
  const script = `mount -t tmpfs -o size=${sizeMib}m tmpfs "$0" && echo mounted && exec sleep 1h`;
  const holder = spawnWatched(unshare, [
    ...asUser,
    "--mount",
    "--keep-caps",
    "sh",
    "-c",
    script,
    path,
  ]);
  onTestFinished(async () => void (await holder.signal("SIGKILL")));
  await holder.printed(/mounted/);

  const fromOutside = join(`/proc/${holder.pid}/root`, path);
  // Whatever else goes wrong, the machine's own disk must not be filled.
  const { type, blocks, bsize } = statfsSync(fromOutside);
  expect({ type, bytes: blocks * bsize }).toEqual({ type: TMPFS, bytes: sizeMib * MIB });
  const otherFile = join(fromOutside, "other-file");

  return {
    path,
    launcher: ["nsenter", `--target=${holder.pid}`, "--user", "--mount", "--preserve-credentials"],
    /** Another program's file takes so much room, or else every byte that is left. */
    async take(mib = sizeMib) {
      const file = await open(otherFile, "a");
      const zeros = Buffer.alloc(MIB);
      try {
        for (let taken = 0; taken < mib; taken++) await file.appendFile(zeros);
      } catch (error) {
        if (error.code !== "ENOSPC") throw error;
      } finally {
        await file.close();
      }
    },
    free: () => rmSync(otherFile),
  };
}
