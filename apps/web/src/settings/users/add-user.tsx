"use client";

import type { Role } from "@belay/store/views";
import { useState } from "react";
import { EmailField, NewPasswordField } from "../../access/fields.tsx";
import { useSession } from "../../access/session.ts";
import { AddButton } from "../../changes/add-button.tsx";
import { FormDialog } from "../../changes/form-dialog.tsx";
import { useChange } from "../../changes/use-change.ts";
import { RoleField } from "./role-field.tsx";

export function AddUser() {
  return <AddButton label="Add user" dialog={(close) => <UserForm onClose={close} />} />;
}

function UserForm({ onClose }: { onClose(): void }) {
  const change = useChange();
  const { oidcLabel } = useSession();
  const [role, setRole] = useState<Role>("viewer");
  function add(form: FormData) {
    const user = { email: form.get("email"), password: form.get("password") || undefined, role };
    change.request("POST", "/users", user, onClose);
  }
  return (
    <FormDialog title="Add a user" action="Add" {...{ change, onClose }} onSubmit={add}>
      <EmailField />
      <NewPasswordField
        label={oidcLabel ? `Password, unless they use ${oidcLabel}` : "Password"}
        required={!oidcLabel}
      />
      <RoleField chosen={role} onChoose={setRole} />
      <p className="text-xs text-muted">Belay sends no email, so tell them yourself.</p>
    </FormDialog>
  );
}
