import { formatCountOf, formatPercent } from "@belay/insights/numbers";
import type { Prediction } from "@belay/insights/tuner";
import { Notice } from "../ui/notice.tsx";
import { describeGap, describeStep } from "./wording.ts";

interface CaveatsProps {
  prediction: Prediction;
  sampledCalls: number;
}

/** What a prediction risks, and how far it can be trusted. */
export function Caveats({ prediction, sampledCalls }: CaveatsProps) {
  const { recorded, predicted, gaps, steep, strained, borrowedCalls, heldCalls } = prediction;
  const newUnknowns = predicted.unknown.high - recorded.unknown;
  const isRanged = Object.values(predicted).some(({ value }) => value === null);
  const untold = gaps.map(describeGap);
  const notes = [
    borrowedCalls > 0 &&
      `${formatCountOf(borrowedCalls, "call")} borrowed an attempt from a comparable call at about the same time.`,
    ...(isRanged ? [] : untold.map((gap) => `${gap} That is too few to move the figures.`)),
    heldCalls > 0 &&
      `${formatCountOf(heldCalls, "call")} could not be replayed, and count as recorded.`,
  ].filter((note) => note !== false);
  return (
    <>
      {newUnknowns * sampledCalls > 0.5 && (
        <Notice kind="unknown" title="More writes would end as unknown">
          A write that times out may still happen. Up to {formatPercent(newUnknowns)} more of the
          calls would be left in doubt.
        </Notice>
      )}
      {isRanged && (
        <Notice kind="partial" title="The data cannot tell">
          {[...untold, ...steep.map(describeStep)].join(" ")} A range runs between the worst case
          and the best.
        </Notice>
      )}
      {strained.map((name) => (
        <Notice key={name} kind="partial" title={`The breaker of ${name} may open`}>
          It would fail so often that its breaker is likely to skip it at times, which these figures
          leave out.
        </Notice>
      ))}
      {notes.length > 0 && (
        <ul aria-label="Evidence" className="flex flex-col gap-1 px-1 text-muted wrap-anywhere">
          {notes.map((note) => (
            <li key={note}>{note}</li>
          ))}
        </ul>
      )}
    </>
  );
}
