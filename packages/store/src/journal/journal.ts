import {
  isClaimable,
  type JournalReply,
  type JournalRequest,
  withoutDetails,
} from "@belay/sdk/protocol";
import type { Database } from "../database/open-database.ts";
import { guarded } from "../database/unavailable.ts";
import type { Projects } from "../projects.ts";
import { ExchangeQueue } from "./exchange-queue.ts";
import { JournalTable } from "./journal-table.ts";
import { loadConcerned } from "./load-entries.ts";
import { withJournalLock } from "./lock-journal.ts";

/** The write journal and retry queue that all of a project's agents share. */
export class Journal {
  readonly #database: Database;
  readonly #projects: Projects;
  readonly #queues = new Map<number, ExchangeQueue>();

  constructor(database: Database, projects: Projects) {
    this.#database = database;
    this.#projects = projects;
  }

  async exchange(project: string, request: JournalRequest): Promise<JournalReply> {
    const { entries, blocker, claimed } =
      request.begin || request.put?.length
        ? await this.#submit(await this.#projects.idToWrite(project), request)
        : await this.#poll(await this.#projects.idToRead(project), request);
    return {
      entries: entries.map(withoutDetails),
      blocker: blocker && withoutDetails(blocker),
      claimed,
    };
  }

  async settled(): Promise<void> {
    await Promise.all(Array.from(this.#queues.values(), (queue) => queue.settled()));
  }

  /** Every agent asks for work every few seconds. It takes the lock only when there is some. */
  async #poll(projectId: number, request: JournalRequest): Promise<JournalReply> {
    const { claim, nowMs, read = [] } = request;
    const loaded = await loadConcerned(this.#database.prisma, projectId, [request]);
    if (claim && loaded.some(({ entry }) => isClaimable(entry, claim, nowMs))) {
      return this.#submit(projectId, request);
    }
    const byId = new Map(loaded.map(({ entry }) => [entry.id, entry]));
    return { entries: read.flatMap((id) => byId.get(id) ?? []) };
  }

  #submit(projectId: number, request: JournalRequest): Promise<JournalReply> {
    const queue =
      this.#queues.get(projectId) ??
      new ExchangeQueue((requests) => guarded(() => this.#commit(projectId, requests)));
    this.#queues.set(projectId, queue);
    return queue.submit(request);
  }

  #commit(projectId: number, requests: JournalRequest[]): Promise<JournalReply[]> {
    this.#database.ensureRoomToWrite();
    return withJournalLock(this.#database.prisma, projectId, async (tx) => {
      const loaded = await loadConcerned(tx, projectId, requests);
      const incoming = requests.flatMap(({ put = [] }) => put);
      const table = await JournalTable.open(tx, projectId, loaded, incoming);
      const replies = requests.map((request) => table.exchange(request));
      await table.save();
      return replies;
    });
  }
}
