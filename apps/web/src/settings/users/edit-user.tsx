"use client";

import type { Role, UserView } from "@belay/store/views";
import { Pencil } from "lucide-react";
import { useState } from "react";
import { NewPasswordField } from "../../access/fields.tsx";
import { FormDialog } from "../../changes/form-dialog.tsx";
import { useChange } from "../../changes/use-change.ts";
import { ICON_BUTTON } from "../../ui/button.tsx";
import { RoleField } from "./role-field.tsx";

export function EditUser({ user }: { user: UserView }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button
        type="button"
        aria-label={`Edit ${user.email}`}
        title="Change the role or password"
        onClick={() => setOpen(true)}
        className={ICON_BUTTON}
      >
        <Pencil />
      </button>
      {isOpen && <EditForm user={user} onClose={() => setOpen(false)} />}
    </>
  );
}

function EditForm({ user, onClose }: { user: UserView; onClose(): void }) {
  const change = useChange();
  // Sent only if it was chosen here, so that another admin's change stays.
  const [role, setRole] = useState<Role>();
  function save(form: FormData) {
    const password = form.get("password") || undefined;
    if (role || password) change.request("PATCH", `/users/${user.id}`, { role, password }, onClose);
    else onClose();
  }
  return (
    <FormDialog title={`Edit ${user.email}`} action="Save" {...{ change, onClose }} onSubmit={save}>
      <RoleField chosen={role ?? user.role} onChoose={setRole} />
      <NewPasswordField label="New password, which signs them out (optional)" required={false} />
    </FormDialog>
  );
}
