import { formatCountOf } from "@belay/insights/numbers";
import { useEffect, useState } from "react";
import { callApi, fieldOf } from "../../changes/call-api.ts";
import { FormDialog } from "../../changes/form-dialog.tsx";
import { type Change, useAuthor } from "../../changes/use-change.ts";
import { href } from "../../url/href.ts";
import type { Cuts } from "./cuts.ts";

interface ConfirmCutsProps {
  cuts: Cuts;
  /** Earlier traces are gone already, though the charts still count them. */
  tracesFrom: string | null;
  change: Change;
  onSubmit(): void;
  onClose(): void;
}

export function ConfirmCuts({ cuts, tracesFrom, ...dialog }: ConfirmCutsProps) {
  const { project } = useAuthor();
  return (
    <FormDialog title={`Delete old data of “${project}”?`} action="Save and delete" {...dialog}>
      <ul className="flex list-disc flex-col gap-1.5 pl-4">
        {cuts.traces && (
          <li>
            Traces from before {cuts.traces} (UTC) are deleted, with their calls, feedback and
            resolved handoffs.{" "}
            <TracesBefore project={project} from={tracesFrom} date={cuts.traces} />
          </li>
        )}
        {cuts.charts && <li>Charts from before {cuts.charts} (UTC) are deleted.</li>}
      </ul>
      <p className="text-muted">
        It starts now, goes on as data ages, and cannot be undone. Spans older than the period are
        refused. Open handoffs are kept, with their traces.
      </p>
    </FormDialog>
  );
}

interface TracesBeforeProps {
  project: string;
  from: string | null;
  date: string;
}

function TracesBefore({ project, from, date }: TracesBeforeProps) {
  const [count, setCount] = useState<unknown>();
  useEffect(() => {
    const url = href("/api/v1/summary", {
      project,
      from: from ?? undefined,
      to: `${date}T00:00:00Z`,
    });
    void callApi("GET", url).then(({ answer }) => setCount(fieldOf(answer, "traces")));
  }, [project, from, date]);
  return (
    <span role="status" className="font-medium">
      {typeof count === "number" && `That is ${formatCountOf(count, "trace")} today.`}
    </span>
  );
}
