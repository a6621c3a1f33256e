import type { Breakdown, Link, Range, ReviewSource, Subject, Tried } from "@belay/insights";
import { inChainOrder } from "../charts/order.ts";
import { sumsOf } from "../queries/call-figures.ts";
import { readTallies } from "../rollups/read-tallies.ts";
import { FailedAsSlot, FailureSlot, MetFailureSlot, SkipSlot, Slot } from "../rollups/slots.ts";
import { Tally } from "../rollups/tally.ts";
import { observe } from "./observe.ts";
import { inMinutes, labelOf, readSums, type Scope } from "./sums.ts";

export function reviewSource(scope: Scope): ReviewSource {
  return {
    totals: (kind, ranges) => readSums(scope, kind, ranges),
    history: async (subject, ranges) =>
      (await readSums(scope, subject.kind, ranges, labelOf(subject))).get(subject.name) ?? [],
    observe: (subject, windows) => observe(scope, subject, windows),
    breakdown: (subject, ranges) => readBreakdown(scope, subject, ranges),
    tried: (tool, ranges) => readTried(scope, tool, ranges),
  };
}

async function readTried({ prisma, projectId }: Scope, name: string, ranges: Range[]) {
  const query = { projectId, name, ranges: inMinutes(ranges) };
  const rows = await readTallies(prisma, { ...query, kind: "attempt", by: "strategy" });
  const untried = triedOf(new Tally());
  const strategies = new Map<string, Tried[]>();
  for (const { name, range, tally } of rows) {
    const history = strategies.get(name) ?? ranges.map(() => untried);
    history[range] = triedOf(tally);
    strategies.set(name, history);
  }
  return strategies;
}

const reachedOf = (tally: Tally) => tally.get(Slot.reached) + tally.get(SkipSlot.circuit_open);

export function triedOf(tally: Tally): Tried {
  return {
    reached: reachedOf(tally),
    unserved: { ...sumsOf(tally, FailedAsSlot), circuit_open: tally.get(SkipSlot.circuit_open) },
  };
}

async function readBreakdown(scope: Scope, subject: Subject, ranges: Range[]): Promise<Breakdown> {
  const isTool = subject.kind === "tool";
  const label = labelOf(subject);
  const [releases, versions, links] = await Promise.all([
    readSums(scope, subject.kind, ranges, { ...label, by: "release" }),
    isTool ? readSums(scope, "tool", ranges, { ...label, by: "version" }) : new Map(),
    readTallies(scope.prisma, {
      ...label,
      projectId: scope.projectId,
      ranges: inMinutes(ranges),
      kind: isTool ? "attempt" : "failover",
      by: "strategy",
    }),
  ]);
  const chains = ranges.map((_, index) =>
    inChainOrder(links.filter(({ range }) => range === index)).map(isTool ? linkOf : modelLinkOf),
  );
  return { releases, versions, chains };
}

export function linkOf({ name, tally }: { name: string; tally: Tally }): Link {
  const circuitOpen = tally.get(SkipSlot.circuit_open);
  return {
    name,
    reached: reachedOf(tally),
    attempts: tally.get(Slot.count),
    totalMs: tally.get(Slot.durationUs) / 1000,
    troubles: { ...sumsOf(tally, MetFailureSlot), circuit_open: circuitOpen },
  };
}

/** A model's failures are counted by the attempt only. */
function modelLinkOf(row: { name: string; tally: Tally }): Link {
  return { ...linkOf(row), troubles: sumsOf(row.tally, FailureSlot) };
}
