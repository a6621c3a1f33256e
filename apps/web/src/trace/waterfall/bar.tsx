import { LOOKS } from "../../meaning/marks.ts";
import type { WaterfallRow } from "./waterfall-rows.ts";

const BUDGET_LINE = "border-l border-dashed border-ink/70";
const HATCHED =
  "repeating-linear-gradient(-55deg, var(--color-faint) 0 1.5px, transparent 1.5px 4px)";

export function Bar({ row, totalMs }: { row: WaterfallRow; totalMs: number }) {
  const { role, deadlineMs = Infinity } = row;
  const share = (ms: number) => `${totalMs > 0 ? (100 * ms) / totalMs : 0}%`;
  const verdict = role === "call" || role === "attempt" ? row.marks[0] : undefined;
  const plain = role === "wait" ? HATCHED : "var(--color-faint)";
  return (
    <div className="absolute inset-x-3 bottom-0 flex h-0.5 items-center @xl:relative @xl:inset-x-0 @xl:h-full @xl:border-l">
      <div
        className="absolute h-0.5 min-w-0.5 rounded-xs @xl:h-2.5"
        style={{
          left: share(row.startMs),
          width: share(row.durationMs),
          background: verdict ? LOOKS[verdict.kind].color : plain,
          opacity: verdict || role === "model" || role === "wait" ? 1 : 0.5,
        }}
      />
      {deadlineMs <= totalMs && (
        <div
          data-testid="budget-line"
          style={{ left: share(deadlineMs) }}
          className={`${BUDGET_LINE} absolute h-2 @xl:h-full`}
        />
      )}
    </div>
  );
}

export function BudgetKey() {
  return (
    <span className="flex items-center gap-1.5 text-xs text-muted">
      <span className={`${BUDGET_LINE} h-3.5`} /> Budget ends
    </span>
  );
}
