import { useState } from "react";
import { Button, CONTROL, SubmitButton } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";

interface NameDialogProps {
  current: string | undefined;
  onAnswer(name: string | undefined): void;
}

const MAX_NAME_LENGTH = 80;

export function NameDialog({ current = "", onAnswer }: NameDialogProps) {
  const [name, setName] = useState(current);
  return (
    <Dialog label="Your name" onClose={() => onAnswer(undefined)} className="max-w-sm">
      <form
        className="flex flex-col gap-3 p-4"
        onSubmit={(event) => {
          event.preventDefault();
          onAnswer(name.trim());
        }}
      >
        <label className="flex flex-col">
          <span className="text-base font-semibold">What is your name?</span>
          <span className="mt-1 mb-3 text-muted">
            Others see it beside your claims, notes and feedback. This browser remembers it.
          </span>
          <input
            autoComplete="name"
            maxLength={MAX_NAME_LENGTH}
            value={name}
            onChange={({ target }) => setName(target.value)}
            className={CONTROL}
          />
        </label>
        <div className="flex justify-end gap-2">
          <Button onClick={() => onAnswer(undefined)}>Cancel</Button>
          <SubmitButton disabled={!name.trim()}>Continue</SubmitButton>
        </div>
      </form>
    </Dialog>
  );
}
