"use client";

import type { Objective } from "@belay/insights/objectives";
import { useState } from "react";
import { AddButton } from "../changes/add-button.tsx";
import { FormDialog, InputField } from "../changes/form-dialog.tsx";
import { useChange } from "../changes/use-change.ts";
import { Select } from "../ui/select.tsx";

const KINDS = [
  { value: "tool", label: "Tool" },
  { value: "agent", label: "Agent" },
] as const;

const METRICS = [
  { value: "success", label: "Success", asks: "Succeed at least (%)", usual: 99 },
  { value: "fallback_rate", label: "Fallback rate", asks: "Fall back at most (%)", usual: 5 },
  { value: "completeness", label: "Completeness", asks: "Complete at least (%)", usual: 98 },
  { value: "latency", label: "Latency", asks: "Finish at least (%)", usual: 95 },
] as const;

interface Names {
  names: Record<Objective["kind"], readonly string[]>;
}

export function AddObjective({ names }: Names) {
  return (
    <AddButton
      label="Add objective"
      dialog={(close) => <ObjectiveForm names={names} onClose={close} />}
    />
  );
}

function ObjectiveForm({ names, onClose }: Names & { onClose(): void }) {
  const change = useChange();
  const [chosenKind, setKind] = useState<string | undefined>();
  const [chosenMetric, setMetric] = useState<string | undefined>();
  const kind = KINDS.find(({ value }) => value === chosenKind) ?? KINDS[0];
  const metric = METRICS.find(({ value }) => value === chosenMetric) ?? METRICS[0];

  function submit(form: FormData) {
    const objective = {
      kind: kind.value,
      name: form.get("name"),
      metric: metric.value,
      // 99.9 / 100 is 0.9990000000000001.
      target: Number((Number(form.get("target")) / 100).toFixed(5)),
      thresholdMs: form.has("thresholdMs") ? Number(form.get("thresholdMs")) : null,
    };
    change.request("POST", "/objectives", objective, onClose);
  }

  return (
    <FormDialog
      title="Add an objective"
      action="Add"
      change={change}
      onSubmit={submit}
      onClose={onClose}
    >
      <div className="flex gap-2">
        <Select label="For" value={kind.value} options={KINDS} onChange={setKind} />
        <Select label="Metric" value={metric.value} options={METRICS} onChange={setMetric} />
      </div>
      <InputField
        key={kind.value}
        label={`${kind.label} name`}
        name="name"
        required
        maxLength={200}
        suggestions={names[kind.value]}
      />
      <div className="flex gap-3">
        <InputField
          key={metric.value}
          label={metric.asks}
          name="target"
          type="number"
          required
          min={0.001}
          max={99.999}
          step={0.001}
          defaultValue={metric.usual}
        />
        {metric.value === "latency" && (
          <InputField
            label="Within (ms)"
            name="thresholdMs"
            type="number"
            required
            min={1}
            max={86_400_000}
            defaultValue={2000}
          />
        )}
      </div>
    </FormDialog>
  );
}
