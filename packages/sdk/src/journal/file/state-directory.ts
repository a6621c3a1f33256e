import { isRecord } from "../../json.ts";
import type { NodeBuiltins } from "../../node-builtins.ts";

export const OWNER_ONLY = 0o600;

/** The folder of one project's journal. It is made at the first write, for its owner alone. */
export class StateDirectory {
  readonly fs: NodeBuiltins["fs"];
  readonly #path: NodeBuiltins["path"];
  readonly #folder: string;
  readonly #unsynced = new Set<string>();
  #syncing: Promise<unknown> = Promise.resolve();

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

  /** The file appears whole or not at all, and the first of several writers wins. */
  publish(name: string, text: string, { flush }: { flush: boolean }): void {
    this.#place(name, text, flush, (draft, path) =>
      unless("EEXIST", () => this.fs.linkSync(draft, path)),
    );
  }

  /** Even a power cut leaves the old text or the new. */
  replace(name: string, text: string): void {
    this.#place(name, text, true, this.fs.renameSync);
  }

  remove(name: string): void {
    this.fs.rmSync(this.pathOf(name), { force: true });
  }

  touched(name: string): void {
    // Windows cannot sync a folder, and needs no such step.
    if (name !== "." || this.#path.sep === "/") this.#unsynced.add(name);
  }

  /** Syncs what was touched, off the main thread. Callers that come meanwhile share the next sync. */
  async sync(): Promise<void> {
    const synced = this.#syncing.then(() => {
      const names = [...this.#unsynced];
      this.#unsynced.clear();
      return Promise.all(names.map((name) => this.#syncFile(name)));
    });
    this.#syncing = synced.catch(() => {});
    await synced;
  }

  #place(name: string, text: string, flush: boolean, move: (from: string, to: string) => void) {
    const draft = this.pathOf(`${crypto.randomUUID()}.draft`);
    try {
      this.fs.writeFileSync(draft, text, { mode: OWNER_ONLY, flush });
      move(draft, this.pathOf(name));
    } finally {
      this.fs.rmSync(draft, { force: true });
    }
    this.touched(name);
    this.touched(".");
  }

  async #syncFile(name: string): Promise<void> {
    const file = await this.fs.promises
      .open(this.pathOf(name), name === "." ? "r" : "r+")
      .catch((error) => {
        // It has been settled or compacted since.
        if (error.code !== "ENOENT") throw error;
      });
    await file?.sync().finally(() => file.close());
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
