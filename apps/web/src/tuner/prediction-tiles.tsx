import { formatDuration, formatPercent, NO_VALUE } from "@belay/insights/numbers";
import type { Estimate, Figures, Prediction } from "@belay/insights/tuner";
import type { ChainPolicy } from "@belay/sdk/protocol";
import { Change, type Comparison } from "../charts/change.tsx";
import { FLOATING } from "../ui/card.tsx";

interface Figure extends Pick<Comparison, "unit" | "better"> {
  key: keyof Figures;
  label: string;
  format(value: number): string;
}

const amount = new Intl.NumberFormat("en-US", { maximumSignificantDigits: 3 });
const share = { unit: "percent", format: formatPercent } as const;
const time = { unit: "duration", format: formatDuration, better: "lower" } as const;

const figuresOf = ({ effect }: ChainPolicy): Figure[] => [
  { key: "success", label: "Success", ...share, better: "higher" },
  effect === "write"
    ? { key: "unknown", label: "Unknown outcomes", ...share, better: "lower" }
    : { key: "completeness", label: "Completeness", ...share, better: "higher" },
  { key: "p95Ms", label: "p95 latency", ...time },
  { key: "p99Ms", label: "p99 latency", ...time },
  { key: "fallback", label: "Fallback activation", ...share, better: "lower" },
  {
    key: "cost",
    label: "Cost of 1,000 calls",
    unit: "compact",
    format: (cost) => amount.format(cost * 1000),
    better: "lower",
  },
];

interface PredictionTilesProps {
  prediction: Prediction;
  policy: ChainPolicy;
}

export function PredictionTiles({ prediction, policy }: PredictionTilesProps) {
  const isChanged = prediction.code !== "";
  const hasCosts = policy.strategies.some(({ costPerCall }) => costPerCall !== undefined);
  return (
    <ul
      aria-label={isChanged ? "Predicted figures" : "Recorded figures"}
      className="grid grid-cols-2 gap-px overflow-hidden rounded-lg border bg-line md:grid-cols-3 xl:grid-cols-6"
    >
      {figuresOf(policy).map((figure) => {
        const { key, label, unit, better, format } = figure;
        const [recorded, estimate] = [prediction.recorded[key], prediction.predicted[key]];
        const isUnstated = key === "cost" && !hasCosts;
        return (
          <li key={key} className="flex min-w-0 flex-col gap-0.5 bg-surface px-4 py-3">
            <span className="text-muted">{label}</span>{" "}
            <span className="flex min-h-8 flex-wrap items-center gap-x-2 font-semibold tracking-tight">
              {isUnstated ? (
                <span className="text-2xl text-muted">{NO_VALUE}</span>
              ) : (
                <Value estimate={estimate} format={format} />
              )}
            </span>{" "}
            <span className="mt-auto flex min-h-5 flex-wrap items-center gap-x-2 text-xs text-muted">
              {isUnstated ? "No costPerCall is set" : "Recorded"}
              {isChanged && !isUnstated && (
                <>
                  {` ${format(recorded)} `}
                  <Change
                    {...{ unit, better }}
                    value={estimate.value}
                    before={recorded}
                    since="the recorded calls"
                  />
                </>
              )}
            </span>
          </li>
        );
      })}
    </ul>
  );
}

function Value({ estimate, format }: { estimate: Estimate } & Pick<Figure, "format">) {
  if (estimate.value !== null) return <span className="text-2xl">{format(estimate.value)}</span>;
  return (
    <span className="text-lg">
      <span className="whitespace-nowrap">{format(estimate.low)}</span>{" "}
      <span className="font-normal text-muted">to</span>{" "}
      <span className="whitespace-nowrap">{format(estimate.high)}</span>
    </span>
  );
}

/** On a phone the tiles scroll away from the fields, so the first few follow along. */
export function PredictionStrip({ prediction: { code, predicted }, policy }: PredictionTilesProps) {
  if (!code) return null;
  return (
    <div
      aria-hidden="true"
      className={`${FLOATING} sticky bottom-2 flex justify-between gap-3 px-3 py-2 text-xs md:hidden`}
    >
      {figuresOf(policy)
        .slice(0, 3)
        .map(({ key, label, format }) => {
          const { value, low, high } = predicted[key];
          return (
            <p key={key} className="flex flex-col">
              <span className="text-muted">{label}</span>
              <span className="font-semibold">
                {value === null ? `${format(low)} to ${format(high)}` : format(value)}
              </span>
            </p>
          );
        })}
    </div>
  );
}
