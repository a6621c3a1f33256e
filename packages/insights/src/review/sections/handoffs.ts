import { DAY_MS, iso } from "../periods.ts";
import type { Evidence, Review } from "../schema.ts";
import type { HandoffFacts } from "../source.ts";

export const HANDOFF_AGES = [DAY_MS, 3 * DAY_MS, 7 * DAY_MS];
const LABELS = ["Under a day", "1 to 3 days", "3 to 7 days", "Over a week"];

const unresolved = (params: Evidence["params"] = {}): Evidence => ({
  page: "handoffs",
  params: { state: "unresolved", ...params },
});

export function handoffsOf(facts: HandoffFacts): Review["handoffs"] {
  const count = facts.queues.reduce((sum, queue) => sum + queue.count, 0);
  const atLeast = [count, ...facts.olderThan];
  return {
    unresolved: { count, evidence: unresolved() },
    byAge: LABELS.map((label, band) => ({
      label,
      count: (atLeast[band] ?? 0) - (atLeast[band + 1] ?? 0),
    })),
    queues: facts.queues.map(({ oldestAtMs, ...queue }) => ({
      ...queue,
      oldestAt: iso(oldestAtMs),
      evidence: unresolved({ queue: queue.queue }),
    })),
    unknownWriteCount: facts.unknownWriteCount,
    unknownWrites: facts.unknownWrites.map((write) => ({
      ...write,
      evidence: { page: "handoffs", name: write.id, params: {} },
    })),
  };
}
