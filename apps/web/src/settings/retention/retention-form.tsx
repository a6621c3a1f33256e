"use client";

import {
  MAX_RETENTION_DAYS,
  type ProjectSettings,
  type RetentionPeriods,
} from "@belay/store/views";
import { useState } from "react";
import { useIsAtLeast } from "../../access/session.ts";
import { ChangeStatus } from "../../changes/change-status.tsx";
import { InputField } from "../../changes/form-dialog.tsx";
import { useChange } from "../../changes/use-change.ts";
import { Button } from "../../ui/button.tsx";
import { ConfirmCuts } from "./confirm-cuts.tsx";
import { type Cuts, cutsOf } from "./cuts.ts";

export function RetentionForm({ saved }: { saved: ProjectSettings }) {
  const change = useChange();
  const isAdmin = useIsAtLeast("admin");
  const [wanted, setWanted] = useState<RetentionPeriods>({
    traceRetentionDays: saved.traceRetentionDays,
    rollupRetentionDays: saved.rollupRetentionDays,
  });
  const [cuts, setCuts] = useState<Cuts>();
  const { traceRetentionDays: traces, rollupRetentionDays: charts } = wanted;
  const isSaved = traces === saved.traceRetentionDays && charts === saved.rollupRetentionDays;
  const save = () => change.request("PATCH", "/settings", wanted);

  const field = (name: keyof RetentionPeriods, label: string) => ({
    name,
    label,
    type: "number",
    max: MAX_RETENTION_DAYS,
    placeholder: "For ever",
    disabled: !isAdmin,
    defaultValue: saved[name] ?? "",
    onChange: ({ target: { value } }: { target: HTMLInputElement }) =>
      setWanted({ ...wanted, [name]: value === "" ? null : Number(value) }),
  });

  return (
    <>
      <form
        className="flex max-w-sm items-end gap-2"
        onSubmit={(event) => {
          event.preventDefault();
          const made = cutsOf(saved, wanted, Date.now());
          if (made.traces || made.charts) setCuts(made);
          else save();
        }}
      >
        <InputField {...field("traceRetentionDays", "Traces (days)")} min={1} required={!!charts} />
        <InputField {...field("rollupRetentionDays", "Charts (days)")} min={traces ?? 1} />
        {isAdmin && (
          <Button type="submit" disabled={isSaved || change.pending}>
            Save
          </Button>
        )}
      </form>
      {cuts ? (
        <ConfirmCuts
          {...{ cuts, change }}
          tracesFrom={saved.tracesFrom}
          onSubmit={save}
          onClose={() => setCuts(undefined)}
        />
      ) : (
        <ChangeStatus change={change} />
      )}
    </>
  );
}
