import type { ComponentProps, ReactNode } from "react";
import { ChangeStatus } from "../changes/change-status.tsx";
import type { Change } from "../changes/use-change.ts";
import { Button, CONTROL, SubmitButton } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";

interface FormDialogProps {
  title: string;
  action: string;
  change: Change;
  onSubmit(form: FormData): void;
  onClose(): void;
  children: ReactNode;
}

export function FormDialog({
  title,
  action,
  change,
  onSubmit,
  onClose,
  children,
}: FormDialogProps) {
  return (
    <Dialog label={title} onClose={onClose} className="max-h-[82dvh] max-w-md overflow-y-auto">
      <form
        className="flex flex-col gap-3.5 p-4"
        onSubmit={(event) => {
          event.preventDefault();
          onSubmit(new FormData(event.currentTarget));
        }}
      >
        <p aria-hidden="true" className="text-base font-semibold wrap-anywhere">
          {title}
        </p>
        {children}
        <ChangeStatus change={change} />
        <div className="flex justify-end gap-2">
          <Button onClick={onClose}>Cancel</Button>
          <SubmitButton disabled={change.pending}>{action}</SubmitButton>
        </div>
      </form>
    </Dialog>
  );
}

interface InputFieldProps extends ComponentProps<"input"> {
  label: string;
  suggestions?: readonly string[];
}

export function InputField({ label, suggestions, ...input }: InputFieldProps) {
  const list = suggestions && `${input.name}-suggestions`;
  return (
    <div className="min-w-0 flex-1">
      <label className="flex flex-col gap-1">
        <span className="text-xs font-medium text-muted">{label}</span>
        <input
          autoComplete="off"
          list={list}
          className={`${CONTROL} w-full placeholder:text-muted disabled:bg-wash`}
          {...input}
        />
      </label>
      {suggestions && (
        <datalist id={list}>
          {suggestions.map((value) => (
            <option key={value} value={value} />
          ))}
        </datalist>
      )}
    </div>
  );
}
