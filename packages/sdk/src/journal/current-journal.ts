import { SettingsCheck } from "../chain/settings-check.ts";
import { DEFAULT_PROJECT } from "../conventions.ts";
import { fromEnv, node } from "../node-builtins.ts";
import { runtime } from "../runtime.ts";
import { type Endpoint, resolveEndpoint, type ServerOptions } from "../server/endpoint.ts";
import { shared } from "../shared.ts";
import { FileJournal } from "./file/file-journal.ts";
import { StateDirectory } from "./file/state-directory.ts";
import { Journal } from "./journal.ts";
import { ServerJournal } from "./server-journal.ts";

export interface WriteOptions {
  /** Refuse to send a write that the server has not recorded. Or `BELAY_STRICT_WRITES=true`. */
  strict?: boolean;
  /** The folder of the file journal, or `BELAY_STATE_DIR`. `.belay-state` by default. */
  stateDir?: string;
  /** For a program that does not call `startTracing`, which names the server itself. */
  server?: ServerOptions;
}

interface State {
  options: WriteOptions;
  open?: { journal: Journal; file: FileJournal | undefined; server: Endpoint | undefined };
  /** Stands in for the real one in a test. */
  isolated?: Journal;
}

const state = shared<State>("journal", () => ({ options: {} }));
const check = new SettingsCheck("configureWrites");

/** Says where writes are recorded. Under Node the defaults need no call. */
export function configureWrites(options: WriteOptions): void {
  check.knownKeys(options, ["strict", "stateDir", "server"]);
  if (options.server) runtime.server = resolveEndpoint(options.server, check);
  state.options = options;
  close();
}

export function writeSettings(): { strict: boolean } {
  const { strict = /^(?:true|1)$/i.test(fromEnv("BELAY_STRICT_WRITES") ?? "") } = state.options;
  return { strict: strict && !state.isolated };
}

export function currentServer(): Endpoint | undefined {
  if (fromEnv("BELAY_URL")) runtime.server ??= resolveEndpoint({}, new SettingsCheck("BELAY_URL"));
  return runtime.server;
}

export function currentJournal(): Journal {
  if (state.isolated) return state.isolated;
  const server = currentServer();
  if (JSON.stringify(state.open?.server) !== JSON.stringify(server)) close();
  if (!state.open) {
    const stateDir = state.options.stateDir ?? fromEnv("BELAY_STATE_DIR") ?? ".belay-state";
    const project = server?.project ?? fromEnv("BELAY_PROJECT") ?? DEFAULT_PROJECT;
    const file = node && new FileJournal(new StateDirectory(node, stateDir, project));
    state.open = { journal: new Journal(server && new ServerJournal(server), file), file, server };
  }
  return state.open.journal;
}

/** Returns a function that puts the previous journal back. */
export function isolateJournal(journal: Journal): () => void {
  const previous = state.isolated;
  state.isolated = journal;
  return () => {
    state.isolated = previous;
  };
}

export function isJournalIsolated(): boolean {
  return state.isolated !== undefined;
}

function close(): void {
  state.open?.file?.close();
  state.open = undefined;
}
