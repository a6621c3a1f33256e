import { formatCountOf, formatPercent, NO_VALUE } from "@belay/insights/numbers";
import { unitOf } from "@belay/insights/objectives";
import type { ObjectiveView } from "@belay/store/views";
import type { ReactNode } from "react";
import { ForRole } from "../access/for-role.tsx";
import { RemoveButton } from "../changes/remove-button.tsx";
import { MarkBadges } from "../meaning/mark-badges.tsx";
import { LOOKS, type Mark } from "../meaning/marks.ts";
import { Link } from "../ui/link.tsx";
import { agentHref, toolHref } from "../url/named-href.ts";

const LOW_BUDGET = 0.25;

/** Finer than other rates, since targets such as 99.95% are usual. */
const attained = new Intl.NumberFormat("en-US", { style: "percent", maximumFractionDigits: 2 });

export function ObjectiveRow({
  objective,
  project,
}: {
  objective: ObjectiveView;
  project: string;
}) {
  const { id, kind, name, description, events, attainment, budgetLeft } = objective;
  const mark = markOf(objective);
  return (
    <li className="grid grid-cols-[minmax(0,1fr)_auto] items-center gap-x-6 gap-y-3 py-3.5 pr-2 pl-4 lg:grid-cols-[minmax(0,1fr)_36rem_auto]">
      <div className="min-w-0">
        <p className="flex flex-wrap items-center gap-x-2 gap-y-1">
          <Link
            href={(kind === "tool" ? toolHref : agentHref)(name, { project })}
            className="truncate font-medium hover:underline"
          >
            {name}
          </Link>
          <MarkBadges marks={[mark]} />
        </p>
        <p className="mt-0.5 text-muted">{description}</p>
      </div>
      <dl className="grid grid-cols-3 gap-x-4 max-lg:order-last max-lg:col-span-2 max-lg:pr-2 sm:gap-x-8">
        <Figure
          label={objective.metric === "fallback_rate" ? "Fell back" : "Attained"}
          value={attainment === null ? NO_VALUE : attained.format(attainment)}
        >
          {formatCountOf(events, unitOf(objective))}
        </Figure>
        <Figure
          label="Budget left"
          value={formatPercent(budgetLeft === null ? null : Math.max(0, budgetLeft))}
        >
          {budgetLeft !== null && budgetLeft < 0 ? (
            `${formatPercent(1 - budgetLeft)} spent`
          ) : (
            <span className="mt-1.5 block h-1.5 overflow-hidden rounded-full bg-line">
              <span
                className="block h-full rounded-full"
                style={{ width: `${(budgetLeft ?? 0) * 100}%`, background: LOOKS[mark.kind].color }}
              />
            </span>
          )}
        </Figure>
        <Figure label="Burn in 1 h" value={formatBurn(objective.burnRate1h)}>
          {objective.burnRate6h === null
            ? "No traffic in 6 h"
            : `${formatBurn(objective.burnRate6h)} in 6 h`}
        </Figure>
      </dl>
      <ForRole least="operator">
        <RemoveButton what={`this objective of ${name}`} path={`/objectives/${id}`}>
          "{description}" will no longer be watched. If its alert is firing, that is closed.
        </RemoveButton>
      </ForRole>
    </li>
  );
}

function Figure({ label, value, children }: { label: string; value: string; children: ReactNode }) {
  return (
    <div className="min-w-0">
      <dt className="text-xs text-muted">{label}</dt>
      <dd className="text-base font-semibold tabular-nums">{value}</dd>
      <dd className="text-xs text-muted">{children}</dd>
    </div>
  );
}

const formatBurn = (burn: number | null) => (burn === null ? NO_VALUE : `${burn.toFixed(1)}×`);

function markOf({ firingSince, budgetLeft }: ObjectiveView): Mark {
  if (firingSince) return { kind: "error", label: "Firing" };
  if (budgetLeft === null) return { kind: "empty", label: "No data" };
  if (budgetLeft < 0) return { kind: "failed", label: "Missed" };
  return budgetLeft < LOW_BUDGET
    ? { kind: "caution", label: "At risk" }
    : { kind: "ok", label: "Met" };
}
