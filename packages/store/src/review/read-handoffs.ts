import { HANDOFF_AGES, type HandoffFacts } from "@belay/insights";
import { summaryOf, UNRESOLVED } from "../handoffs/handoff-rows.ts";
import type { QueueFigures } from "../handoffs/views.ts";
import type { Scope } from "./sums.ts";

const MAX_WRITES = 20;

export async function readHandoffs(
  { prisma, projectId }: Scope,
  queues: QueueFigures[],
  nowMs: number,
): Promise<HandoffFacts> {
  if (queues.length === 0) {
    const olderThan = HANDOFF_AGES.map(() => 0);
    return { queues: [], olderThan, unknownWriteCount: 0, unknownWrites: [] };
  }
  const unresolved = { projectId, state: UNRESOLVED };
  const unknown = { ...unresolved, outcome: "unknown" };
  const [writes, unknownWriteCount, ...olderThan] = await Promise.all([
    prisma.handoff.findMany({
      where: unknown,
      orderBy: [{ createdAt: "asc" }, { id: "asc" }],
      omit: { earlierCalls: true },
      take: MAX_WRITES,
    }),
    prisma.handoff.count({ where: unknown }),
    ...HANDOFF_AGES.map((ageMs) =>
      prisma.handoff.count({
        where: { ...unresolved, createdAt: { lte: new Date(nowMs - ageMs) } },
      }),
    ),
  ]);
  return {
    queues: queues.map(({ queue, open, claimed, oldestAt }) => ({
      queue,
      count: open + claimed,
      oldestAtMs: Date.parse(oldestAt),
    })),
    olderThan,
    unknownWriteCount,
    unknownWrites: writes.map((row) => {
      const { id, tool, argumentsText, state, claimedBy, createdAt } = summaryOf(row);
      return { id, tool, arguments: argumentsText, state, claimedBy, createdAt };
    }),
  };
}
