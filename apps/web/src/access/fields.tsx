import { MIN_PASSWORD_CHARS } from "@belay/store/views";
import type { ComponentProps } from "react";
import { InputField } from "../changes/form-dialog.tsx";

type FieldProps = Partial<ComponentProps<typeof InputField>>;

export function EmailField(props: FieldProps) {
  return <InputField label="Email" name="email" type="email" required {...props} />;
}

export function PasswordField(props: FieldProps) {
  return (
    <InputField
      label="Password"
      name="password"
      type="password"
      autoComplete="current-password"
      required
      {...props}
    />
  );
}

export function NewPasswordField(props: FieldProps) {
  return (
    <PasswordField
      autoComplete="new-password"
      minLength={MIN_PASSWORD_CHARS}
      placeholder={`At least ${MIN_PASSWORD_CHARS} characters`}
      {...props}
    />
  );
}
