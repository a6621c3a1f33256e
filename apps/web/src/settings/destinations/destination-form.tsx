import { type ReactNode, useState } from "react";
import { FormDialog, InputField } from "../../changes/form-dialog.tsx";
import { useChange } from "../../changes/use-change.ts";
import { Select } from "../../ui/select.tsx";

const KINDS = [
  {
    value: "slack",
    label: "Slack incoming webhook",
    name: "#on-call",
    url: "https://hooks.slack.com/services/…",
  },
  {
    value: "webhook",
    label: "Signed webhook",
    name: "Pager",
    url: "https://example.com/hooks/belay",
  },
] as const;

interface DestinationFormProps {
  onAdded(answer: unknown): void;
  onClose(): void;
}

export function DestinationForm({ onAdded, onClose }: DestinationFormProps) {
  const change = useChange();
  const [chosen, setChosen] = useState<string | undefined>();
  const kind = KINDS.find(({ value }) => value === chosen) ?? KINDS[0];

  function submit(form: FormData) {
    const queuesIn = (field: string) =>
      String(form.get(field))
        .split(",")
        .flatMap((queue) => queue.trim() || []);
    const afterMinutes = Number(form.get("afterMinutes"));
    const destination = {
      kind: kind.value,
      name: form.get("name"),
      url: form.get("url"),
      alerts: form.has("alerts"),
      review: form.has("review"),
      handoffs: form.has("handoffs") ? { queues: queuesIn("handoffQueues") } : null,
      overdue: form.has("overdue") ? { queues: queuesIn("overdueQueues"), afterMinutes } : null,
    };
    change.request("POST", "/destinations", destination, onAdded);
  }

  return (
    <FormDialog
      title="Add a destination"
      action="Add"
      change={change}
      onSubmit={submit}
      onClose={onClose}
    >
      <div>
        <Select label="Kind" value={kind.value} options={KINDS} onChange={setChosen} />
      </div>
      <InputField label="Name" name="name" required maxLength={100} placeholder={kind.name} />
      <InputField label="URL" name="url" type="url" required placeholder={kind.url} />
      <fieldset className="flex min-w-0 flex-col gap-2">
        <legend className="mb-1.5 text-xs font-medium text-muted">Send it</legend>
        <Topic name="alerts" label="Alerts and recoveries" isUsual />
        <Topic name="handoffs" label="New handoffs">
          <QueuesField name="handoffQueues" />
        </Topic>
        <Topic name="overdue" label="Overdue handoffs">
          <InputField
            label="After (minutes)"
            name="afterMinutes"
            type="number"
            required
            min={1}
            max={43_200}
            defaultValue={60}
          />
          <QueuesField name="overdueQueues" />
        </Topic>
        <Topic name="review" label="The weekly review" />
      </fieldset>
    </FormDialog>
  );
}

function QueuesField({ name }: { name: string }) {
  return <InputField label="Queues, with commas" name={name} placeholder="Every queue" />;
}

interface TopicProps {
  name: string;
  label: string;
  isUsual?: boolean;
  children?: ReactNode;
}

function Topic({ name, label, isUsual = false, children }: TopicProps) {
  const [isOn, setOn] = useState(isUsual);
  return (
    <>
      <label className="flex cursor-pointer items-center gap-2">
        <input
          type="checkbox"
          name={name}
          checked={isOn}
          onChange={({ target }) => setOn(target.checked)}
          className="size-4 accent-ink"
        />
        {label}
      </label>
      {isOn && children && <div className="mb-1 flex items-end gap-3 pl-6">{children}</div>}
    </>
  );
}
