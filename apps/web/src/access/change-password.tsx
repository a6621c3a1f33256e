import { useState } from "react";
import { FormDialog } from "../changes/form-dialog.tsx";
import { useChange } from "../changes/use-change.ts";
import { DoneDialog } from "../ui/done-dialog.tsx";
import { NewPasswordField, PasswordField } from "./fields.tsx";

export function ChangePassword({ onClose }: { onClose(): void }) {
  const change = useChange();
  const [isDone, setDone] = useState(false);
  if (isDone) {
    const about = "You are signed out everywhere but here.";
    return <DoneDialog title="Your password is changed" about={about} onClose={onClose} />;
  }
  return (
    <FormDialog
      title="Change your password"
      action="Change"
      change={change}
      onClose={onClose}
      onSubmit={(form) =>
        change.request("POST", "/me/password", Object.fromEntries(form), () => setDone(true))
      }
    >
      <PasswordField label="Current password" name="currentPassword" />
      <NewPasswordField label="New password" />
    </FormDialog>
  );
}
