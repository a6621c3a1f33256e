/** Calls and attempts by their labels. They are the most rollups that a review reads, so it is once. */
import type { Periods, Range } from "@belay/insights";
import { readTallies } from "../rollups/read-tallies.ts";
import { Totals } from "../rollups/totals.ts";
import { inMinutes, type Scope } from "./sums.ts";

export interface Used {
  agent: string;
  tool: string;
  version: string;
  strategy: string;
  isAfter: boolean;
  tally: Totals;
}

export interface Usage {
  /** Of the period under review. */
  calls: Used[];
  /** Of both periods. */
  attempts: Used[];
}

export async function readUsage(
  { prisma, projectId }: Scope,
  { before, after }: Periods,
): Promise<Usage> {
  async function read(kind: "call" | "attempt", periods: Range[]) {
    const by = ["agent" as const, "name" as const, "version" as const, "strategy" as const];
    const rows = await readTallies(prisma, { projectId, ranges: inMinutes(periods), kind, by });
    return rows.map(({ labels, range, tally }): Used => {
      const [agent = "", tool = "", version = "", strategy = ""] = labels;
      return { agent, tool, version, strategy, isAfter: periods[range] === after, tally };
    });
  }
  const [calls, attempts] = await Promise.all([
    read("call", [after]),
    read("attempt", [before, after]),
  ]);
  return { calls, attempts };
}

/** One row for each key, in the order of the keys. Its other labels are those of any of its parts. */
export function sumBy(rows: Used[], keyOf: (row: Used) => string): Used[] {
  const groups = new Map<string, [Used, ...Used[]]>();
  for (const row of rows) {
    const key = keyOf(row);
    if (!groups.get(key)?.push(row)) groups.set(key, [row]);
  }
  return [...groups]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([, parts]) => ({ ...parts[0], tally: Totals.sum(parts.map(({ tally }) => tally)) }));
}
