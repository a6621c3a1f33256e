import { isSettled, JOURNAL_VERSION, type JournalEntry, withoutDetails } from "../entry.ts";
import type { JournalReply } from "../exchange.ts";
import type { LocalJournal } from "../local-journal.ts";
import { type LocalEntry, type LocalRequest, LocalTable } from "../local-table.ts";
import { tidy } from "../transitions.ts";
import { type LogLine, type Place, SharedLog } from "./shared-log.ts";
import type { StateDirectory } from "./state-directory.ts";

type Details = Pick<JournalEntry, "brief" | "exactArguments">;

type Line =
  /** Carried over from the generation before. */
  | { kept: LocalEntry }
  | { id: string; request: LocalRequest }
  /** Apart from its entry, so that it can be erased the moment that settles. */
  | { detailsOf: string; details: Details }
  /** Ends a generation. Whatever follows it is void, and is appended again to the next. */
  | { sealedAtMs: number };

const SLACK_BYTES = 256_000;

/**
 * A journal that the processes of one machine share. Each appends its request, then replays the log
 * up to that line to learn the reply, so two rival writes agree on which came first.
 */
export class FileJournal implements LocalJournal {
  readonly folder: string;
  readonly #directory: StateDirectory;
  readonly #log: SharedLog;
  /** By entry: the latest, and every line that holds some. */
  readonly #details = new Map<string, { latest: Details; places: Place[] }>();
  #table = new LocalTable();
  #logBytes = 0;
  #summaryBytes = 0;

  constructor(directory: StateDirectory) {
    this.folder = directory.pathOf(".");
    this.#directory = directory;
    this.#log = new SharedLog(directory);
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
      else if (this.#isLong) this.#log.append(encode({ sealedAtMs: nowMs }));
      else {
        const details = own
          .filter((entry) => this.#hasNewDetails(entry))
          .map(({ id, brief, exactArguments }) => encodeDetails(id, { brief, exactArguments }));
        this.#log.append(...details, encode({ id, request: bare }));
        reply = this.#catchUp(id);
      }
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
    return isSettled(entry) ? entry : tidy({ ...entry, ...this.#details.get(entry.id)?.latest });
  }

  close(): void {
    this.#log.close();
  }

  get #isLong(): boolean {
    return this.#logBytes > 2 * this.#summaryBytes + SLACK_BYTES;
  }

  /** A call's details never change, but a run has got further each time that it stops. */
  #hasNewDetails(entry: JournalEntry): boolean {
    if (!entry.brief || isSettled(entry)) return false;
    return entry.kind === "run" || !this.#details.has(entry.id);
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
    this.#details.clear();
    this.#logBytes = 0;
    this.#summaryBytes = 0;
    return this.#log.openLatest();
  }

  #replay(lines: LogLine[], id: string | undefined): JournalReply | undefined {
    let ownReply: JournalReply | undefined;
    for (const { text, start, length } of lines) {
      const line = decode(text);
      this.#logBytes = start + length;
      if (!line) continue;
      if ("sealedAtMs" in line) {
        this.#summarise(line.sealedAtMs);
        break;
      }
      if ("kept" in line) {
        this.#table.restore(line.kept);
        this.#summaryBytes = this.#logBytes;
      } else if ("detailsOf" in line) {
        const places = [...(this.#details.get(line.detailsOf)?.places ?? []), { start, length }];
        this.#details.set(line.detailsOf, { latest: line.details, places });
      } else {
        const reply = this.#table.apply(line.request);
        if (line.id === id) ownReply = reply;
        // Also for another process, which may have been killed before it could.
        for (const place of this.#forgetSpentDetails(line.request)) this.#log.erase(place);
      }
    }
    return ownReply;
  }

  /** Those of the entries that the request has settled, or that were blocked. */
  #forgetSpentDetails({ learned = [], put = [], begin }: LocalRequest): Place[] {
    return [...learned, ...put, ...(begin ? [begin] : [])].flatMap(({ id }) => {
      const entry = this.#table.get(id);
      if (entry && !isSettled(entry)) return [];
      const places = this.#details.get(id)?.places ?? [];
      this.#details.delete(id);
      return places;
    });
  }

  #summarise(nowMs: number): void {
    const lines = this.#table.keepers(nowMs).flatMap((kept) => {
      const details = this.#details.get(kept.entry.id)?.latest;
      return [...(details ? [encodeDetails(kept.entry.id, details)] : []), encode({ kept })];
    });
    this.#log.startNext(lines);
  }
}

function encodeDetails(detailsOf: string, details: Details): string {
  return encode({ detailsOf, details });
}

function encode(line: Line): string {
  return JSON.stringify({ v: JOURNAL_VERSION, ...line });
}

/** Undefined for an erased line, or a torn one, whose writer died before it could act on it. */
function decode(text: string): Line | undefined {
  if (!text) return undefined;
  let line: (Line & { v?: unknown }) | null;
  try {
    line = JSON.parse(text);
  } catch {
    return undefined;
  }
  if (line?.v === JOURNAL_VERSION) return line;
  throw new Error(`it has format ${line?.v} and needs a newer @belay/sdk`);
}
