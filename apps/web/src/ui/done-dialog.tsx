import type { ReactNode } from "react";
import { Button } from "./button.tsx";
import { CopyButton } from "./copy-button.tsx";
import { Dialog } from "./dialog.tsx";

interface DoneDialogProps {
  title: string;
  about: string;
  /** Shown this once, so a stray click does not close the dialog. */
  secret?: { what: string; text: string };
  onClose(): void;
  children?: ReactNode;
}

/** What came of a change. */
export function DoneDialog({ title, about, secret, onClose, children }: DoneDialogProps) {
  return (
    <Dialog
      label={title}
      onClose={onClose}
      ignoresClickOutside={secret !== undefined}
      className={`flex max-h-[82dvh] flex-col gap-3 overflow-y-auto p-4 ${secret ? "max-w-3xl" : "max-w-md"}`}
    >
      <div>
        <p className="text-base font-semibold">{title}</p>
        <p className="mt-1 text-muted">{about}</p>
      </div>
      {secret && (
        <p className="flex items-center justify-between gap-2 rounded-md border bg-wash py-2 pr-1 pl-2.5">
          <code className="text-xs break-all select-all">{secret.text}</code>
          <CopyButton {...secret} />
        </p>
      )}
      {children}
      <Button onClick={onClose} className="shrink-0 self-end">
        Done
      </Button>
    </Dialog>
  );
}
