import type { Breakdown, Link, Range, ReviewSource, Subject, Tried } from "@belay/insights";
import { inChainOrder } from "../charts/order.ts";
import { sumsOf } from "../queries/call-figures.ts";
import { readTallies } from "../rollups/read-tallies.ts";
import { FailedAsSlot, FailureSlot, MetFailureSlot, SkipSlot, Slot } from "../rollups/slots.ts";
import { Totals } from "../rollups/totals.ts";
import { observe } from "./observe.ts";
import { inMinutes, labelOf, readSums, type Scope } from "./sums.ts";

export function reviewSource(scope: Scope): ReviewSource {
  return {
    totals: (kind, ranges, names) =>
      readSums(scope, kind, ranges, { only: names?.map((name) => [name]) }),
    observe: (subject, windows) => observe(scope, subject, windows),
    breakdown: (subject, ranges) => readBreakdown(scope, subject, ranges),
    tried: (strategies, ranges) => readTried(scope, strategies, ranges),
  };
}

async function readTried(
  { prisma, projectId }: Scope,
  asked: { tool: string; name: string }[],
  ranges: Range[],
): Promise<Tried[][]> {
  const rows = await readTallies(prisma, {
    projectId,
    kind: "attempt",
    ranges: inMinutes(ranges),
    by: ["name", "strategy"],
    only: asked.map(({ tool, name }) => [tool, name]),
  });
  const untried = triedOf(Totals.NONE);
  const histories = new Map(
    asked.map(({ tool, name }) => [JSON.stringify([tool, name]), ranges.map(() => untried)]),
  );
  for (const { name, range, tally } of rows) {
    const history = histories.get(name);
    if (history) history[range] = triedOf(tally);
  }
  return [...histories.values()];
}

const UNSERVED = { ...FailedAsSlot, circuit_open: SkipSlot.circuit_open };

const reachedOf = (tally: Totals) => tally.get(Slot.reached) + tally.get(SkipSlot.circuit_open);

export function triedOf(tally: Totals): Tried {
  return { reached: reachedOf(tally), unserved: sumsOf(tally, UNSERVED) };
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

export function linkOf({ name, tally }: { name: string; tally: Totals }): Link {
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
function modelLinkOf(row: { name: string; tally: Totals }): Link {
  return { ...linkOf(row), troubles: sumsOf(row.tally, FailureSlot) };
}
