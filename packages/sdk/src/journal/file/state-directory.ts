import { isRecord } from "../../json.ts";
import type { NodeBuiltins } from "../../node-builtins.ts";

const OWNER_ONLY = 0o600;
const DRAFT = ".draft";
const OLD_DRAFT_MS = 3_600_000;

/** The folder of one project's journal. It is made at the first write, for its owner alone. */
export class StateDirectory {
  readonly fs: NodeBuiltins["fs"];
  readonly #path: NodeBuiltins["path"];
  readonly #folder: string;
  readonly #unsynced = new Set<string>();
  #lastSync: Promise<unknown> = Promise.resolve();
  /** It has not begun, so it will cover whatever is touched now. */
  #nextSync: Promise<void> | undefined;

  constructor({ fs, path }: NodeBuiltins, stateDir: string, project: string) {
    this.fs = fs;
    this.#path = path;
    this.#folder = path.resolve(stateDir, `journal-${encodeURIComponent(project)}`);
  }

  pathOf(name: string): string {
    return this.#path.join(this.#folder, name);
  }

  names(): string[] {
    return unless("ENOENT", () => this.fs.readdirSync(this.#folder)) ?? [];
  }

  create(): void {
    if (!this.fs.mkdirSync(this.#folder, { recursive: true, mode: 0o700 })) return;
    this.fs.writeFileSync(this.pathOf(".gitignore"), "*\n", { mode: OWNER_ONLY });
  }

  /** The file appears whole or not at all, even after a power cut, and the first of several writers wins. */
  publish(name: string, text: string): void {
    const draft = this.pathOf(`${crypto.randomUUID()}${DRAFT}`);
    try {
      this.fs.writeFileSync(draft, text, { mode: OWNER_ONLY, flush: true });
      unless("EEXIST", () => this.fs.linkSync(draft, this.pathOf(name)));
    } finally {
      this.fs.rmSync(draft, { force: true });
    }
  }

  /** Clears up after processes that were killed while they published. */
  removeOldDrafts(): void {
    for (const name of this.names().filter((name) => name.endsWith(DRAFT))) {
      const stats = this.fs.statSync(this.pathOf(name), { throwIfNoEntry: false });
      if (stats && Date.now() - stats.mtimeMs > OLD_DRAFT_MS) this.remove(name);
    }
  }

  remove(name: string): void {
    this.fs.rmSync(this.pathOf(name), { force: true });
  }

  touched(name: string): void {
    this.#unsynced.add(name);
  }

  /** Syncs what was touched, off the main thread. Callers that come meanwhile share the next sync, and its failure. */
  sync(): Promise<void> {
    if (this.#nextSync) return this.#nextSync;
    this.#nextSync = this.#lastSync.then(() => this.#syncTouched());
    this.#lastSync = this.#nextSync.catch(() => {});
    return this.#nextSync;
  }

  async #syncTouched(): Promise<void> {
    const names = [...this.#unsynced];
    this.#unsynced.clear();
    this.#nextSync = undefined;
    try {
      await Promise.all(names.map((name) => this.#syncFile(name)));
    } catch (error) {
      for (const name of names) this.touched(name);
      throw error;
    }
  }

  async #syncFile(name: string): Promise<void> {
    const isFolder = name === ".";
    // Windows cannot sync a folder, and needs no such step.
    if (isFolder && this.#path.sep !== "/") return;
    const { fs } = this;
    const file = unless("ENOENT", () => fs.openSync(this.pathOf(name), isFolder ? "r" : "r+"));
    // A log that is gone has been summarised into one that is synced, but for its name.
    if (file === undefined) return isFolder ? undefined : this.#syncFile(".");
    await new Promise<void>((resolve, reject) =>
      fs.fsync(file, (error) => (error ? reject(error) : resolve())),
    ).finally(() => fs.closeSync(file));
  }
}

/** Undefined when `work` fails with this code, which is how a lost race between processes shows. */
export function unless<Result>(code: string, work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    if (isRecord(error) && error.code === code) return undefined;
    throw error;
  }
}
