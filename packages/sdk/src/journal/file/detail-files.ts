import type { JournalEntry } from "../entry.ts";
import { type StateDirectory, unless } from "./state-directory.ts";

type Details = Pick<JournalEntry, "brief" | "exactArguments">;

/** Old enough that the process that made it cannot still be about to log its entry. */
const ORPHAN_AGE_MS = 3_600_000;

/** Each entry's arguments and brief have a file of their own, which can go the moment it settles. */
export class DetailFiles {
  readonly #directory: StateDirectory;

  constructor(directory: StateDirectory) {
    this.#directory = directory;
  }

  /** A call's details never change, but a run has got further each time that it stops. */
  save({ id, kind, brief, exactArguments }: JournalEntry): void {
    const name = nameOf(id);
    if (!brief) return;
    const text = () => JSON.stringify({ brief, exactArguments });
    if (kind === "run") this.#directory.replace(name, text());
    else if (!this.#directory.fs.existsSync(this.#directory.pathOf(name)))
      this.#directory.publish(name, text(), { flush: false });
  }

  load(id: string): Details {
    const path = this.#directory.pathOf(nameOf(id));
    // It is empty if the power failed before it was synced, and so before its write was sent.
    return JSON.parse(
      unless("ENOENT", () => this.#directory.fs.readFileSync(path, "utf8")) || "{}",
    );
  }

  remove(id: string): void {
    this.#directory.remove(nameOf(id));
  }

  /** Clears up after killed processes. */
  removeOrphans(neededIds: string[]): void {
    const needed = new Set(neededIds.map(nameOf));
    for (const name of this.#directory.names()) {
      if (needed.has(name) || !/\.(?:json|draft)$/.test(name)) continue;
      const stats = this.#directory.fs.statSync(this.#directory.pathOf(name), {
        throwIfNoEntry: false,
      });
      if (stats && Date.now() - stats.mtimeMs > ORPHAN_AGE_MS) this.#directory.remove(name);
    }
  }
}

function nameOf(id: string): string {
  return `${encodeURIComponent(id)}.json`;
}
