import type { ComponentProps } from "react";

interface TextAreaProps extends Omit<ComponentProps<"textarea">, "onChange" | "className"> {
  label: string;
  onChange(text: string): void;
}

/** It grows with its text. Ctrl or ⌘ with Enter presses the form's submit button. */
export function TextArea({ label, onChange, ...props }: TextAreaProps) {
  return (
    <textarea
      aria-label={label}
      rows={2}
      onChange={({ target }) => onChange(target.value)}
      onKeyDown={({ key, ctrlKey, metaKey, currentTarget }) => {
        if (key !== "Enter" || !(ctrlKey || metaKey)) return;
        currentTarget.form?.querySelector<HTMLElement>("[type=submit]")?.click();
      }}
      className="field-sizing-content max-h-60 min-h-14 w-full resize-none rounded-md border bg-surface px-2.5 py-1.5 placeholder:text-muted"
      {...props}
    />
  );
}
