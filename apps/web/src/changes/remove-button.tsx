"use client";

import { Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { ICON_BUTTON } from "../ui/button.tsx";
import { FormDialog } from "./form-dialog.tsx";
import { useChange } from "./use-change.ts";

interface RemoveButtonProps {
  what: string;
  path: string;
  /** What follows from it. */
  children: ReactNode;
}

export function RemoveButton({ what, path, children }: RemoveButtonProps) {
  const change = useChange();
  const [isAsking, setAsking] = useState(false);
  const close = () => setAsking(false);
  return (
    <>
      <button
        type="button"
        aria-label={`Remove ${what}`}
        onClick={() => setAsking(true)}
        className={ICON_BUTTON}
      >
        <Trash2 />
      </button>
      {isAsking && (
        <FormDialog
          title={`Remove ${what}?`}
          action="Remove"
          change={change}
          onClose={close}
          onSubmit={() => change.request("DELETE", path, undefined, close)}
        >
          <p className="text-muted">{children}</p>
        </FormDialog>
      )}
    </>
  );
}
