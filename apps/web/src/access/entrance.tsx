"use client";

import { LoginForm } from "./login-form.tsx";
import { SetupForm } from "./setup-form.tsx";

/** The next page is loaded anew, since `next` may also be a download. */
export function Entrance({ setupNeeded, next }: { setupNeeded: boolean; next: string }) {
  const Form = setupNeeded ? SetupForm : LoginForm;
  return <Form onDone={() => location.replace(next)} />;
}
