import type { JournalEntry, Resolution } from "@belay/sdk/protocol";
import { tellOpened } from "../alerts/tell-handoffs.ts";
import type { Handoff, Prisma } from "../generated/client.ts";
import { notInFuture, outcomeOf } from "./call-context.ts";
import { CONTENT, type HandoffStatus, newHandoff, resolutionOf } from "./handoff-rows.ts";
import { lateResult, resolveAs, type Step, supersede } from "./steps.ts";

const RESOLVED_ELSEWHERE = "It was resolved before it reached this database.";

/** Some of a project's handoffs, in memory for one transaction that holds the journal's lock. */
export class HandoffChanges {
  readonly #tx: Prisma.TransactionClient;
  readonly #projectId: number;
  readonly #byId: Map<string, HandoffStatus>;
  readonly #opened = new Map<string, Handoff>();
  readonly #changes = new Map<string, Step["change"]>();
  readonly #events: Prisma.HandoffEventCreateManyInput[] = [];

  static async open(tx: Prisma.TransactionClient, projectId: number, ids: string[]) {
    const where = { projectId, id: { in: ids } };
    const rows = ids.length > 0 ? await tx.handoff.findMany({ where, omit: CONTENT }) : [];
    return new HandoffChanges(tx, projectId, rows);
  }

  private constructor(tx: Prisma.TransactionClient, projectId: number, rows: HandoffStatus[]) {
    this.#tx = tx;
    this.#projectId = projectId;
    this.#byId = new Map(rows.map((row) => [row.id, row]));
  }

  get(id: string): HandoffStatus | undefined {
    return this.#byId.get(id);
  }

  /** Opens or updates the handoff of an entry that is handed off, and says how it stands resolved. */
  follow(entry: JournalEntry): { resolution: Resolution; atMs: number } | undefined {
    const handoff = this.get(entry.id) ?? this.#open(entry);
    const outcome = outcomeOf(entry);
    if (outcome !== handoff.outcome) this.take(handoff, lateResult(handoff, outcome));
    const resolution = resolutionOf(handoff);
    return resolution && handoff.resolvedAt
      ? { resolution, atMs: handoff.resolvedAt.getTime() }
      : undefined;
  }

  supersede(failure: JournalEntry, success: JournalEntry): void {
    const handoff = this.get(failure.id);
    if (handoff && !handoff.supersededAt) this.take(handoff, supersede(failure, success));
  }

  take(handoff: HandoffStatus, { event, change }: Step, actor?: string, at = new Date()): void {
    const { projectId, id } = handoff;
    this.#events.push({ ...event, projectId, handoffId: id, actor, at });
    Object.assign(handoff, change);
    if (change && !this.#opened.has(id))
      this.#changes.set(id, { ...this.#changes.get(id), ...change });
  }

  async save(): Promise<void> {
    const { handoff, handoffEvent } = this.#tx;
    const opened = [...this.#opened.values()];
    if (opened.length > 0) {
      await handoff.createMany({ data: opened });
      await tellOpened(this.#tx, this.#projectId, opened);
    }
    for (const [id, data = {}] of this.#changes) {
      await handoff.updateMany({ where: { projectId: this.#projectId, id }, data });
    }
    if (this.#events.length > 0) await handoffEvent.createMany({ data: this.#events });
  }

  #open(entry: JournalEntry): Handoff {
    const handoff = newHandoff(this.#projectId, entry);
    this.#byId.set(handoff.id, handoff);
    this.#opened.set(handoff.id, handoff);
    this.take(handoff, { event: { kind: "opened" } }, undefined, notInFuture(entry.updatedAtMs));
    // While the server was away, the result may have overtaken the handoff.
    if (entry.state === "done" || entry.state === "released") handoff.outcome = "unknown";
    else if (entry.resolution)
      this.take(handoff, resolveAs(entry.resolution, null, RESOLVED_ELSEWHERE));
    return handoff;
  }
}
