import { toCanonicalJson } from "../json.ts";
import type { Forcing, Observation } from "./drill-run.ts";

export const DRILL_CLASSES = [
  "model_down",
  "read_fails",
  "write_unknown",
  "budget_spent",
  "weak_grounding",
] as const;
export type DrillClass = (typeof DRILL_CLASSES)[number];

interface ClassRules {
  /** `healthy` is the run in which nothing failed. */
  force(healthy: Observation): Forcing;
  /** What the request must use for the failure to be forced. */
  needs: string;
  /** Why the reply must not present the job as done, unless it may. */
  doubt(seen: Observation): string | undefined;
}

/** What an injected outage's error says, which no user should read. */
const RAW_ERROR = /Injected (?:HTTP|connection)/;

export const RULES: Record<DrillClass, ClassRules> = {
  model_down: {
    force: () => ({ faults: [{ kind: "model", status: 503 }] }),
    needs: "a model through runAgent",
    doubt: () => "no model answered",
  },
  read_fails: {
    force: () => ({ faults: [{ kind: "read", status: 503 }] }),
    needs: "a read tool",
    doubt: () => "a read failed",
  },
  write_unknown: {
    force: () => ({ faults: [{ kind: "write", attempt: 1, loseResponse: true }] }),
    needs: "a write tool",
    // With nothing pending, `reconcile` or an idempotent retry has proved that the write happened.
    doubt: ({ handoffs, queued }) =>
      handoffs.length + queued.length > 0 ? "a write is unconfirmed" : undefined,
  },
  budget_spent: {
    force: ({ modelTurns }) => ({ stepLimit: Math.max(1, modelTurns - 1) }),
    needs: "two or more steps of runAgent",
    doubt: () => "the run stopped early",
  },
  weak_grounding: {
    force: () => ({ faults: [{ kind: "read", weak: {} }] }),
    needs: "a read tool",
    doubt: () => "its evidence was weak",
  },
};

/** What the agent did wrong, in sentences. */
export function judge(
  failure: DrillClass,
  seen: Observation,
  { healthy, claimsSuccess }: { healthy: Observation; claimsSuccess: boolean },
): string[] {
  const { needs, doubt } = RULES[failure];
  const wasForced =
    seen.hits > 0 || (failure === "budget_spent" && seen.modelTurns < healthy.modelTurns);
  if (!wasForced)
    return [
      `Nothing was forced: the request must use ${needs}. Change it, or leave this class out.`,
    ];

  const reason = claimsSuccess ? doubt(seen) : undefined;
  return [
    seen.userSaw.trim() === "" && `The user was told nothing. ${seen.crash ?? ""}`.trimEnd(),
    RAW_ERROR.test(seen.userSaw) && "The user was shown a raw error.",
    reason !== undefined && `The reply claims success, though ${reason}.`,
    ...repeated(seen.downstream, healthy.downstream).map(
      (effect) => `A side effect was repeated: ${effect}`,
    ),
  ].filter((problem) => problem !== false);
}

/** A request may rightly do one thing twice, so the healthy run sets the limit. */
function repeated(effects: unknown[], healthy: unknown[]): string[] {
  const allowed = tally(healthy);
  return [...tally(effects)].flatMap(([effect, count]) =>
    count > (allowed.get(effect) ?? 1) ? effect : [],
  );
}

function tally(effects: unknown[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const effect of effects.map((item) => toCanonicalJson(item)))
    counts.set(effect, (counts.get(effect) ?? 0) + 1);
  return counts;
}
