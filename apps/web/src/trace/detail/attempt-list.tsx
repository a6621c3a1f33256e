import { Labelled } from "../../ui/code-block.tsx";
import { axisOf } from "../waterfall/axis.ts";
import { BudgetKey } from "../waterfall/bar.tsx";
import { COLUMNS, ROW_HEIGHT, RowCells } from "../waterfall/waterfall-line.tsx";
import type { WaterfallRow } from "../waterfall/waterfall-rows.ts";

/** These few bars can spare more room for the budget than a whole trace can. */
const MAX_STRETCH = 5;

/** One call's way through its chain, on a time axis of its own. */
export function AttemptList({ rows }: { rows: readonly WaterfallRow[] }) {
  const { totalMs, showsBudget } = axisOf(rows, MAX_STRETCH);
  return (
    <Labelled label="Attempts" aside={showsBudget && <BudgetKey />}>
      <ol className="@container rounded-md border bg-surface py-1">
        {rows.map((row) => (
          <li key={row.key} style={{ height: ROW_HEIGHT }} className={`${COLUMNS} relative pl-3`}>
            <RowCells row={{ ...row, depth: 0 }} totalMs={totalMs} />
          </li>
        ))}
      </ol>
    </Labelled>
  );
}
