import { type ReactNode, useEffect, useState } from "react";
import { callApi } from "../changes/call-api.ts";
import { SubmitButton } from "../ui/button.tsx";
import { Notice } from "../ui/notice.tsx";

interface CredentialsFormProps {
  /** The route that takes the form's named fields and starts a session. */
  path: "/login" | "/setup";
  action: string;
  /** The heading of a refusal. */
  failure: string;
  onDone(): void;
  children: ReactNode;
}

export function CredentialsForm(props: CredentialsFormProps) {
  const { path, action, failure, onDone, children } = props;
  // Until the script has loaded, the browser would send the form by itself.
  const [isReady, setReady] = useState(false);
  useEffect(() => setReady(true), []);
  const [refusal, setRefusal] = useState<string>();

  async function submit(form: FormData) {
    setReady(false);
    setRefusal(undefined);
    const reply = await callApi("POST", `/api/v1${path}`, Object.fromEntries(form));
    if (!reply.refusal) return onDone();
    setRefusal(reply.refusal);
    setReady(true);
  }

  return (
    <form
      method="post"
      className="flex flex-col gap-3.5"
      onSubmit={(event) => {
        event.preventDefault();
        void submit(new FormData(event.currentTarget));
      }}
    >
      {children}
      {refusal && (
        <Notice role="alert" kind="error" title={failure}>
          {refusal}
        </Notice>
      )}
      <SubmitButton disabled={!isReady}>{action}</SubmitButton>
    </form>
  );
}
