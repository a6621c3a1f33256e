import { isSettled, JOURNAL_VERSION, type JournalEntry, withoutDetails } from "../entry.ts";
import type { JournalReply } from "../exchange.ts";
import type { LocalJournal } from "../local-journal.ts";
import { type LocalEntry, type LocalRequest, LocalTable } from "../local-table.ts";
import { tidy } from "../transitions.ts";
import { DetailFiles } from "./detail-files.ts";
import { SharedLog } from "./shared-log.ts";
import type { StateDirectory } from "./state-directory.ts";

type Line =
  /** Carried over from the generation before. */
  | { kept: LocalEntry }
  | { id: string; request: LocalRequest }
  /** Ends a generation. Whatever follows it is void, and is appended again to the next. */
  | { sealedAtMs: number };

const SLACK_CHARS = 256_000;

/**
 * A journal that the processes of one machine share. Each appends its request, then replays the log
 * up to that line to learn the reply, so two rival writes agree on which came first.
 */
export class FileJournal implements LocalJournal {
  readonly folder: string;
  readonly #directory: StateDirectory;
  readonly #log: SharedLog;
  readonly #details: DetailFiles;
  #table = new LocalTable();
  /** How much longer the log may grow before it is summarised. */
  #roomChars = SLACK_CHARS;

  constructor(directory: StateDirectory) {
    this.folder = directory.pathOf(".");
    this.#directory = directory;
    this.#log = new SharedLog(directory);
    this.#details = new DetailFiles(directory);
  }

  exchange(request: LocalRequest): JournalReply {
    const { nowMs, learned = [], put = [], begin } = request;
    const own = begin ? [...put, begin] : put;
    const id = crypto.randomUUID();
    const bare = {
      ...request,
      learned: learned.map(withoutDetails),
      put: put.map(withoutDetails),
      begin: begin && withoutDetails(begin),
    };

    let reply: JournalReply | undefined;
    while (!reply) {
      this.#catchUp();
      if (!this.#log.isOpen) this.#log.startNext([]);
      else if (this.#roomChars < 0) this.#log.append(encode({ sealedAtMs: nowMs }));
      else {
        for (const entry of own) if (!isSettled(entry)) this.#details.save(entry);
        this.#log.append(encode({ id, request: bare }));
        reply = this.#catchUp(id);
      }
    }

    for (const { id } of [...learned, ...own]) {
      const entry = this.#table.get(id);
      if (!entry || isSettled(entry)) this.#details.remove(id);
    }
    return reply;
  }

  commit(): Promise<void> {
    return this.#directory.sync();
  }

  table(): LocalTable {
    this.#catchUp();
    return this.#table;
  }

  withDetails(entry: JournalEntry): JournalEntry {
    return isSettled(entry) ? entry : tidy({ ...entry, ...this.#details.load(entry.id) });
  }

  close(): void {
    this.#log.close();
  }

  /** Replays what is new, and returns the reply to the request with this id if it came by. */
  #catchUp(id?: string): JournalReply | undefined {
    try {
      let reply: JournalReply | undefined;
      while (this.#log.isOpen || this.#reopen()) {
        const { lines, isLinked } = this.#log.read();
        reply = this.#replay(lines, id) ?? reply;
        if (!isLinked) this.#log.close();
        if (this.#log.isOpen) break;
      }
      return reply;
    } catch (error) {
      // Lines have been read that were not replayed, so the next try must start over.
      this.#log.close();
      throw error;
    }
  }

  #reopen(): boolean {
    this.#table = new LocalTable();
    this.#roomChars = SLACK_CHARS;
    return this.#log.openLatest();
  }

  #replay(lines: string[], id: string | undefined): JournalReply | undefined {
    let ownReply: JournalReply | undefined;
    for (const text of lines) {
      const line = decode(text);
      this.#roomChars += line && "kept" in line ? text.length : -text.length;
      if (!line) continue;
      if ("sealedAtMs" in line) {
        this.#summarise(line.sealedAtMs);
        break;
      }
      if ("kept" in line) this.#table.restore(line.kept);
      else {
        const reply = this.#table.apply(line.request);
        if (line.id === id) ownReply = reply;
      }
    }
    return ownReply;
  }

  #summarise(nowMs: number): void {
    const keepers = this.#table.keepers(nowMs);
    this.#log.startNext(keepers.map((kept) => encode({ kept })));
    this.#details.removeOrphans(keepers.flatMap(({ entry }) => (isSettled(entry) ? [] : entry.id)));
  }
}

function encode(line: Line): string {
  return JSON.stringify({ v: JOURNAL_VERSION, ...line });
}

/** Undefined for a torn line. Its writer died before it could act on it. */
function decode(text: string): Line | undefined {
  let line: (Line & { v?: unknown }) | null;
  try {
    line = JSON.parse(text);
  } catch {
    return undefined;
  }
  if (line?.v === JOURNAL_VERSION) return line;
  throw new Error(`The journal is in format ${line?.v}, which needs a newer @belay/sdk.`);
}
