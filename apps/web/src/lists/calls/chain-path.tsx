import { NO_VALUE } from "@belay/insights/numbers";
import type { CallSummary } from "@belay/store/views";
import { ChevronRight } from "lucide-react";
import { MarkIcon } from "../../meaning/mark-badges.tsx";
import { LOOKS, type Mark } from "../../meaning/marks.ts";

const MAX_STEPS = 3;

/** The strategies that a call tried, in order, each with how its last attempt ended. */
export function ChainPath({ attempts }: Pick<CallSummary, "attempts">) {
  const steps = new Map<string, { kind: Mark["kind"]; tries: number }>();
  for (const { strategy, outcome, failure } of attempts) {
    steps.set(strategy, { kind: failure ?? outcome, tries: (steps.get(strategy)?.tries ?? 0) + 1 });
  }
  if (steps.size === 0) return <span className="text-muted">{NO_VALUE}</span>;
  return (
    <span className="flex items-center gap-1 text-muted">
      {[...steps].slice(0, MAX_STEPS).map(([strategy, { kind, tries }], index) => (
        <span key={strategy} className="flex items-center gap-1">
          {index > 0 && <ChevronRight className="text-faint" />}
          <MarkIcon kind={kind} />
          <span className="max-w-28 truncate">{strategy}</span>
          {tries > 1 && <span className="text-xs tabular-nums">×{tries}</span>}
          <span className="sr-only">{LOOKS[kind].label}</span>
        </span>
      ))}
      {steps.size > MAX_STEPS && <span className="text-xs">+{steps.size - MAX_STEPS}</span>}
    </span>
  );
}
