"use client";

import { Trash2 } from "lucide-react";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { BUTTON, ICON_BUTTON } from "../ui/button.tsx";
import { FormDialog } from "./form-dialog.tsx";
import { useChange } from "./use-change.ts";

interface RemoveButtonProps {
  verb?: "Remove" | "Revoke" | "Delete";
  what: string;
  path: string;
  /** Where to go afterwards, if what is removed is the page itself. */
  leaveTo?: string;
  /** What follows from it. */
  children: ReactNode;
}

export function RemoveButton({
  verb = "Remove",
  what,
  path,
  leaveTo,
  children,
}: RemoveButtonProps) {
  const change = useChange();
  const router = useRouter();
  const [isAsking, setAsking] = useState(false);
  const close = () => setAsking(false);
  const done = leaveTo ? () => router.replace(leaveTo) : close;
  return (
    <>
      <button
        type="button"
        aria-label={`${verb} ${what}`}
        title={verb}
        onClick={() => setAsking(true)}
        className={leaveTo ? BUTTON : ICON_BUTTON}
      >
        <Trash2 className={leaveTo && "text-muted"} />
        {leaveTo && <span className="max-sm:sr-only">{verb}</span>}
      </button>
      {isAsking && (
        <FormDialog
          title={`${verb} ${what}?`}
          action={verb}
          change={change}
          onClose={close}
          onSubmit={() => change.request("DELETE", path, undefined, done)}
        >
          <p className="text-muted">{children}</p>
        </FormDialog>
      )}
    </>
  );
}
