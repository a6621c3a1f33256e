import { useEffect, useState } from "react";
import { InputField } from "../changes/form-dialog.tsx";
import { CredentialsForm } from "./credentials-form.tsx";
import { EmailField, NewPasswordField } from "./fields.tsx";

export function SetupForm({ onDone }: { onDone(): void }) {
  const [linked, setLinked] = useState<string>();
  // The server's link has the token after the #, which no proxy sees or logs.
  useEffect(() => setLinked(new URLSearchParams(location.hash.slice(1)).get("token") ?? ""), []);
  return (
    <CredentialsForm
      path="/setup"
      action="Create the admin"
      failure="The admin was not created"
      onDone={onDone}
    >
      <InputField
        label="Setup token"
        name="token"
        required
        spellCheck={false}
        defaultValue={linked}
      />
      <EmailField autoComplete="username" />
      <NewPasswordField />
    </CredentialsForm>
  );
}
