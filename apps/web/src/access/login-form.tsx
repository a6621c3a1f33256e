import { CredentialsForm } from "./credentials-form.tsx";
import { EmailField, PasswordField } from "./fields.tsx";

export function LoginForm({ email, onDone }: { email?: string; onDone(): void }) {
  return (
    <CredentialsForm path="/login" action="Sign in" failure="You are not signed in" onDone={onDone}>
      <EmailField autoComplete="username" defaultValue={email} autoFocus={!email} />
      <PasswordField autoFocus={Boolean(email)} />
    </CredentialsForm>
  );
}
