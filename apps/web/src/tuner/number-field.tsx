import clsx from "clsx";
import { useId, useState } from "react";
import { CONTROL } from "../ui/button.tsx";

export interface Limit {
  min: number;
  max: number;
  whole: boolean;
}

interface NumberFieldProps {
  label: string;
  unit?: string;
  limit: Limit;
  recorded: number | undefined;
  /** Undefined while it is as recorded. */
  value: number | undefined;
  onChange(value: number | undefined): void;
}

/** Only a number within its limit is passed on. What is half typed stays until the field is left. */
export function NumberField({ label, unit, limit, recorded, value, onChange }: NumberFieldProps) {
  const [typed, setTyped] = useState<{ text: string; isValid: boolean }>();
  const noteId = useId();
  const { min, max, whole } = limit;
  const isWrong = typed?.isValid === false;
  const isChanged = value !== undefined && value !== recorded;
  const was = isChanged ? `was ${recorded ?? "not set"}` : "";
  return (
    <div className="relative min-w-0">
      <input
        type="number"
        inputMode={whole ? "numeric" : "decimal"}
        {...{ min, max }}
        step={whole ? 1 : "any"}
        aria-label={unit ? `${label}, in ${unit}` : label}
        aria-invalid={isWrong}
        aria-describedby={noteId}
        placeholder={String(recorded ?? "None")}
        value={typed?.text ?? value ?? recorded ?? ""}
        onChange={({ target: { value: text, validity, valueAsNumber } }) => {
          setTyped({ text, isValid: validity.valid });
          if (validity.valid)
            onChange(text && valueAsNumber !== recorded ? valueAsNumber : undefined);
        }}
        onBlur={() => setTyped(undefined)}
        className={clsx(
          CONTROL,
          "w-full tabular-nums [appearance:textfield] placeholder:text-muted aria-invalid:border-failed [&::-webkit-inner-spin-button]:appearance-none",
          isChanged && "border-focus bg-focus/8!",
          unit && "pr-7",
        )}
      />
      {unit && (
        <span
          aria-hidden="true"
          className="pointer-events-none absolute top-1.5 right-2 text-muted"
        >
          {unit}
        </span>
      )}
      <p id={noteId} className="h-5 whitespace-nowrap pl-2.5 text-xs leading-5 text-muted">
        {isWrong ? `${min} to ${max.toLocaleString("en-US")}${whole ? ", whole" : ""}` : was}
      </p>
    </div>
  );
}
