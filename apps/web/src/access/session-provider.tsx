"use client";

import type { Visit } from "@belay/store/views";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { Button } from "../ui/button.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { LoginForm } from "./login-form.tsx";
import { OidcLink } from "./oidc-link.tsx";
import { SessionContext } from "./session.ts";

export function SessionProvider({ visit, children }: { visit: Visit; children: ReactNode }) {
  const router = useRouter();
  const [isAsking, setAsking] = useState(false);
  const close = () => setAsking(false);
  function signedIn() {
    close();
    router.refresh();
  }
  return (
    <SessionContext value={{ ...visit, signInAgain: () => setAsking(true) }}>
      {children}
      {isAsking && (
        <Dialog
          label="Sign in again"
          onClose={close}
          className="flex max-w-sm flex-col gap-3.5 p-4"
        >
          <div>
            <p className="text-base font-semibold">Your session has ended</p>
            <p className="mt-1 text-muted">Sign in again. What you typed is still on the page.</p>
          </div>
          {visit.oidcLabel && <OidcLink label={visit.oidcLabel} next="/" target="_blank" />}
          <LoginForm email={visit.user?.email} onDone={signedIn} />
          <Button onClick={close} className="justify-center">
            Back to the page
          </Button>
        </Dialog>
      )}
    </SessionContext>
  );
}
