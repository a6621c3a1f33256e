import { describeError } from "../classify/describe-error.ts";
import { systemClock } from "../clock.ts";
import { inBackground, runtime } from "../runtime.ts";
import { warnOnce } from "../server/send-json.ts";
import { within } from "../within.ts";
import { isSettled, type JournalEntry } from "./entry.ts";
import { type Claim, findBlocker, hasSameKey, type JournalReply } from "./exchange.ts";
import { type LocalJournal, MemoryJournal } from "./local-journal.ts";
import type { LocalEntry, LocalRequest } from "./local-table.ts";
import { SERVER_DEADLINE_MS, type ServerJournal } from "./server-journal.ts";
import { lapse } from "./transitions.ts";

export type Admission =
  { blocker: JournalEntry } | { blocker?: undefined; onServer: boolean; onDisk: boolean };

const BACKGROUND_TIMEOUT_MS = 3000;
const SERVER_AWAY =
  "the server did not record a write in time. Until it does, only this machine's journal guards against repeats.";

/**
 * The journal as a write sees it. The server decides when it answers. Everything is kept on disk
 * too, so that this machine still knows of its unknown writes while the server is away.
 */
export class Journal {
  readonly #server: ServerJournal | undefined;
  readonly #disk: LocalJournal | undefined;
  /** Holds what the disk could not take. */
  readonly #memory = new MemoryJournal();
  #delivering: Promise<unknown> = Promise.resolve();
  #isDeliveryWaiting = false;

  constructor(server: ServerJournal | undefined, disk: LocalJournal | undefined) {
    this.#server = server;
    this.#disk = disk;
  }

  /** Takes a write's guard and records its start, or says what stands in its way. */
  async begin(entry: JournalEntry, maxWaitMs: number): Promise<Admission> {
    const reply = await this.#server?.begin(entry, this.#rivalsOf(entry), maxWaitMs);
    if (reply?.blocker) {
      this.#learn([...reply.entries, reply.blocker]);
      return { blocker: reply.blocker };
    }

    if (this.#server && !reply && !this.#server.isDenied) warnOnce(SERVER_AWAY);
    this.#learn(reply?.entries ?? []);
    const inMemory = findBlocker(this.#memory.table(), entry, runtime.clock.now());
    const local = inMemory ? { blocker: inMemory, onDisk: false } : this.#record({ begin: entry });
    if (!local.blocker)
      return { onServer: reply !== undefined, onDisk: local.onDisk && (await this.#commit()) };
    // Even a server that did not answer may have recorded the start.
    if (this.#server) await this.put({ ...entry, state: "released" });
    return { blocker: local.blocker };
  }

  /** False if it is so far only in this process's memory. */
  async put(entry: JournalEntry): Promise<boolean> {
    const onDisk = this.#record({ put: [entry] }).onDisk && (await this.#commit());
    const delivery = this.deliver();
    inBackground(entry.handedOff ? delivery.then(() => this.#warnOfStranded()) : delivery);
    if (!onDisk) {
      await delivery;
      return !this.undelivered().some(({ id }) => id === entry.id);
    }
    // Only `startTracing` delivers what is left when the process exits.
    if (this.#server && !runtime.sink)
      await within(delivery, systemClock, SERVER_DEADLINE_MS, undefined);
    return true;
  }

  /** With a server, only the server gives work out, so that each entry goes to one worker. */
  async claim(claim: Claim): Promise<JournalEntry | undefined> {
    if (claim.tools.length === 0) return undefined;
    if (this.#server) {
      const { claimed } = (await this.#server.exchange({ claim }, BACKGROUND_TIMEOUT_MS)) ?? {};
      return claimed;
    }
    const nowMs = runtime.clock.now();
    const isDue = ({ retry }: JournalEntry) => retry !== undefined && retry.dueAtMs <= nowMs;
    const claimed = this.#onDisk((disk) => {
      const entry = disk.table().queued().some(isDue)
        ? disk.exchange({ nowMs, claim }).claimed
        : undefined;
      return entry && disk.withDetails(entry);
    });
    return claimed && (await this.#commit()) ? claimed : undefined;
  }

  async read(id: string, timeoutMs: number): Promise<JournalEntry | undefined> {
    const reply = await this.#server?.exchange({ read: [id] }, timeoutMs);
    this.#learn(reply?.entries ?? []);
    return this.#fromEach((local) => [local.table().get(id) ?? []].flat()).at(-1);
  }

  /** As far as this machine knows. */
  unsettledWithKeyOf(entry: JournalEntry): JournalEntry[] {
    return this.#fromEach((local) => local.table().rivalsOf(entry)).filter(
      (other) => hasSameKey(other, entry) && !isSettled(other),
    );
  }

  /** Hands the server what it lacks. Calls that come during a delivery share the next one. */
  deliver(): Promise<unknown> {
    const server = this.#server;
    if (!server || this.#isDeliveryWaiting) return this.#delivering;
    this.#isDeliveryWaiting = true;
    this.#delivering = this.#delivering.then(async () => {
      this.#isDeliveryWaiting = false;
      this.#learn(await server.putAll(this.undelivered(), BACKGROUND_TIMEOUT_MS));
    });
    return this.#delivering;
  }

  undelivered(): JournalEntry[] {
    return this.#fromEach((local) =>
      local
        .table()
        .open()
        .flatMap(({ entry, undelivered }) => (undelivered ? local.withDetails(entry) : [])),
    );
  }

  /** Reads resolutions, and what other workers have done, from the server. */
  async refresh(): Promise<void> {
    const ids = this.#unsettled().map(({ entry }) => entry.id);
    this.#learn((await this.#server?.readAll(ids, BACKGROUND_TIMEOUT_MS)) ?? []);
  }

  /** Hands off what has run out of time. Where there is a server, it does that itself. */
  async expire(): Promise<void> {
    if (this.#server) return;
    const nowMs = runtime.clock.now();
    const overdue = this.#unsettled().filter(
      ({ entry, shared }) => !shared && (entry.deadlineMs ?? Infinity) <= nowMs,
    );
    if (overdue.length === 0) return;
    this.#record({ put: overdue.map(({ entry }) => lapse(entry, nowMs)) });
    await this.#commit();
    this.#warnOfStranded();
  }

  /**
   * The server may not have heard of these, and may know how they were resolved. One whose result
   * is still on its way would look to be in flight there, and so swallow a new decision.
   */
  #rivalsOf(entry: JournalEntry): JournalEntry[] {
    return this.#fromEach((local) => {
      const table = local.table();
      const unreported = table
        .open()
        .flatMap((open) =>
          open.undelivered && open.entry.guard === entry.guard ? open.entry : [],
        );
      const rivals = new Set([...unreported, ...table.rivalsOf(entry)]);
      return Array.from(rivals, (rival) => local.withDetails(rival));
    });
  }

  #warnOfStranded(): void {
    const folder = this.#disk?.folder;
    const isStranded = ({ entry, undelivered }: LocalEntry) => entry.handedOff && undelivered;
    if (!folder || this.#server?.isDenied || !this.#unsettled().some(isStranded)) return;
    const until = this.#server
      ? "while the server answers"
      : "with BELAY_URL set to a server (`belay serve` starts one)";
    warnOnce(
      `a handoff has reached nobody yet. It waits in ${folder}, and goes to the inbox once the agent runs ${until}.`,
    );
  }

  #unsettled(): LocalEntry[] {
    return this.#fromEach((local) => local.table().open()).filter(({ entry }) => !isSettled(entry));
  }

  #learn(entries: JournalEntry[]): void {
    if (entries.length > 0) this.#record({ learned: entries });
  }

  #record(parts: Omit<LocalRequest, "nowMs">): JournalReply & { onDisk: boolean } {
    const request = { ...parts, nowMs: runtime.clock.now() };
    const reply = this.#onDisk((disk) => disk.exchange(request));
    if (!reply) return { ...this.#memory.exchange(request), onDisk: false };
    const isHeld = ({ id }: JournalEntry) => this.#memory.table().get(id) !== undefined;
    this.#memory.exchange({
      nowMs: request.nowMs,
      learned: parts.learned?.filter(isHeld),
      put: parts.put?.filter(isHeld),
    });
    return { ...reply, onDisk: true };
  }

  async #commit(): Promise<boolean> {
    try {
      await this.#disk?.commit();
      return true;
    } catch (error) {
      warnOfDisk(error);
      return false;
    }
  }

  #fromEach<Item>(read: (local: LocalJournal) => Item[]): Item[] {
    return [...(this.#onDisk(read) ?? []), ...read(this.#memory)];
  }

  #onDisk<Result>(work: (disk: LocalJournal) => Result): Result | undefined {
    try {
      return this.#disk && work(this.#disk);
    } catch (error) {
      warnOfDisk(error);
      return undefined;
    }
  }
}

function warnOfDisk(error: unknown): void {
  const reason = describeError(error).split(",")[0];
  warnOnce(
    `the write journal's folder cannot be used (${reason}). Set BELAY_STATE_DIR to one that can.`,
  );
}
