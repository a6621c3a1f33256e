import { formatCount, formatCountOf } from "@belay/insights/numbers";
import type { RebuildView } from "@belay/store/views";
import { ChangeButton } from "../../changes/change-button.tsx";
import type { TimeFormat } from "../../format/times.ts";
import { MarkIcon } from "../../meaning/mark-badges.tsx";
import { Ago } from "../../ui/ago.tsx";
import { Section } from "../section.tsx";

export function Rebuild({ rebuild, time }: { rebuild: RebuildView | null; time: TimeFormat }) {
  const isRunning = rebuild !== null && rebuild.state !== "done";
  return (
    <Section
      id="rebuild"
      about="Works out the lists and charts again from the stored spans, in the background. What people entered stays as it is."
      action={
        <ChangeButton path="/rebuild" disabled={isRunning}>
          {isRunning ? "Rebuilding…" : "Rebuild"}
        </ChangeButton>
      }
    >
      {rebuild && (
        <p role="status" className="flex gap-1.5 border-t px-4 py-3">
          <State rebuild={rebuild} time={time} />
        </p>
      )}
    </Section>
  );
}

function State({ rebuild, time }: { rebuild: RebuildView; time: TimeFormat }) {
  const { state, finishedAt, traces, totalTraces, repairedRollups, unreadableChunks } = rebuild;
  if (rebuild.failure) return `Held up, and still trying. ${rebuild.failure}`;
  if (state === "traces") {
    return `Reading traces: ${formatCount(traces)} of ${formatCount(totalTraces)}.`;
  }
  if (!finishedAt) return "Checking the charts.";
  return (
    <>
      <span className="pt-0.75">
        <MarkIcon kind={unreadableChunks > 0 ? "caution" : "ok"} />
      </span>
      <span>
        Rebuilt {formatCountOf(traces, "trace")} <Ago at={finishedAt} time={time} />.{" "}
        {repairedRollups > 0
          ? `Corrected ${formatCountOf(repairedRollups, "chart bucket")}.`
          : "The charts were right."}
        {unreadableChunks > 0 &&
          ` ${formatCountOf(unreadableChunks, "chunk")} of spans could not be read.`}
      </span>
    </>
  );
}
