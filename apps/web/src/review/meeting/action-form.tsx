"use client";

import type { ActionItem, Finding } from "@belay/insights";
import { Pencil, Plus } from "lucide-react";
import { useState } from "react";
import { FormDialog, InputField } from "../../changes/form-dialog.tsx";
import { useAuthor, useChange } from "../../changes/use-change.ts";
import { ICON_BUTTON } from "../../ui/button.tsx";
import { Select } from "../../ui/select.tsx";
import type { ActionChoices } from "./choices.ts";

interface AddActionProps {
  choices: ActionChoices;
  finding?: Pick<Finding, "id" | "headline">;
}

export function AddAction(props: AddActionProps) {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button
        type="button"
        onClick={() => setOpen(true)}
        className="flex cursor-pointer items-center gap-1 text-xs font-medium text-ink hover:opacity-70 print:hidden"
      >
        <Plus />
        Add action item
      </button>
      {isOpen && <NewActionDialog {...props} onClose={() => setOpen(false)} />}
    </>
  );
}

function NewActionDialog({ choices, finding, onClose }: AddActionProps & { onClose(): void }) {
  const change = useChange();
  const { known } = useAuthor();
  const [subjectKey, setSubjectKey] = useState<string>();
  const [metricName, setMetricName] = useState<string>();
  const subject = choices.subjects.find(({ key }) => key === subjectKey);
  const metric = subject?.metrics.find((one) => one.metric === metricName) ?? subject?.metrics[0];
  const watch = subject && metric && { name: subject.name, ...metric };
  function add(form: FormData) {
    const item = { title: form.get("title"), owner: form.get("owner"), findingId: finding?.id };
    change.send(`/review/${choices.week}/actions`, { ...item, watch }, onClose);
  }
  return (
    <FormDialog title="New action item" action="Add" {...{ change, onClose }} onSubmit={add}>
      {finding && <p className="text-muted wrap-anywhere">{finding.headline}</p>}
      <Fields owner={known} owners={choices.owners} />
      {!finding && choices.subjects.length > 0 && (
        <div className="flex flex-col gap-1">
          <span className="text-xs font-medium text-muted">Metric that it should move</span>
          <div className="flex gap-2">
            <Select
              label="Tool or agent"
              value={subjectKey}
              onChange={setSubjectKey}
              options={[
                { value: undefined, label: "None" },
                ...choices.subjects.map(({ key, name }) => ({ value: key, label: name })),
              ]}
            />
            {subject && (
              <Select
                label="Metric"
                value={metric?.metric}
                onChange={setMetricName}
                options={subject.metrics.map(({ metric, label }) => ({ value: metric, label }))}
              />
            )}
          </div>
        </div>
      )}
    </FormDialog>
  );
}

export function EditAction({ item, choices }: { item: ActionItem; choices: ActionChoices }) {
  const change = useChange();
  const [opened, setOpened] = useState<ActionItem>();
  const onClose = () => setOpened(undefined);
  function save(form: FormData) {
    // Only what was edited is sent, so that someone else's change to the other field stays.
    const edited = (["title", "owner"] as const)
      .map((field) => [field, form.get(field)] as const)
      .filter(([field, value]) => value !== opened?.[field]);
    change.send(`/review/${choices.week}/actions/${item.id}`, Object.fromEntries(edited), onClose);
  }
  return (
    <>
      <button
        type="button"
        aria-label={`Edit ${item.title}`}
        onClick={() => setOpened(item)}
        className={`${ICON_BUTTON} -my-1.5 -mr-2 print:hidden`}
      >
        <Pencil />
      </button>
      {opened && (
        <FormDialog title="Edit action item" action="Save" {...{ change, onClose }} onSubmit={save}>
          <Fields title={opened.title} owner={opened.owner} owners={choices.owners} />
        </FormDialog>
      )}
    </>
  );
}

function Fields({ title, owner, owners }: { title?: string; owner?: string; owners: string[] }) {
  return (
    <>
      <InputField label="What to do" name="title" required defaultValue={title} />
      <InputField label="Owner" name="owner" required defaultValue={owner} suggestions={owners} />
    </>
  );
}
