import { useState } from "react";
import { Button, CONTROL } from "../ui/button.tsx";

interface CustomRangeFormProps {
  from: Date | undefined;
  to: Date | undefined;
  onApply(range: { from: string; to: string }): void;
}

const LATEST_INPUT = "9999-12-31T23:59";

/** Its inputs hold wall-clock times in the browser's zone, which is the zone of the whole page. */
export function CustomRangeForm(props: CustomRangeFormProps) {
  const [from, setFrom] = useState(toInputValue(props.from));
  const [to, setTo] = useState(toInputValue(props.to));
  const fields = [
    { label: "From", value: from, set: setFrom, min: undefined },
    { label: "To", value: to, set: setTo, min: from },
  ];
  return (
    <form
      className="flex flex-col gap-2 p-3"
      onSubmit={(event) => {
        event.preventDefault();
        props.onApply({ from: new Date(from).toISOString(), to: new Date(to).toISOString() });
      }}
    >
      {fields.map(({ label, value, set, min }) => (
        <label key={label} className="flex flex-col gap-1 text-xs text-muted">
          {label}
          <input
            type="datetime-local"
            required
            min={min}
            max={LATEST_INPUT}
            value={value}
            onChange={(event) => set(event.target.value)}
            className={`${CONTROL} text-sm text-ink`}
          />
        </label>
      ))}
      <Button type="submit" className="mt-1 justify-center">
        Apply
      </Button>
    </form>
  );
}

function toInputValue(date: Date | undefined): string {
  if (!date) return "";
  const wallClock = new Date(date.getTime() - date.getTimezoneOffset() * 60_000);
  return wallClock.toISOString().slice(0, "yyyy-mm-ddThh:mm".length);
}
