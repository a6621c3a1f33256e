import type { Visit } from "@belay/store/views";
import { Card } from "../ui/card.tsx";
import { Notice } from "../ui/notice.tsx";
import { Entrance } from "./entrance.tsx";
import { OidcLink } from "./oidc-link.tsx";

/** Only these are shown, so that a link cannot put its own words on the page. */
const OIDC_ERRORS = new Map([
  ["not_invited", "No user here has that account's email address. Ask an admin to add you."],
  ["unverified_email", "The provider has not verified that account's email address."],
  ["failed", "The provider did not complete the sign-in. Try again."],
]);

interface LoginProps {
  visit: Visit;
  next: string;
  error: string;
}

/** Anyone can see this page, so it has nothing of any project. */
export function Login({ visit: { setupNeeded, oidcLabel }, next, error }: LoginProps) {
  const oidcError = OIDC_ERRORS.get(error);
  return (
    <main className="mx-auto flex w-full max-w-sm flex-col gap-5 px-4 pt-[14dvh] pb-8">
      <header className="flex flex-col items-center gap-1 text-center">
        <span className="mb-2 size-9 bg-[url(/icon.svg)] bg-contain" />
        <h1 className="text-lg font-semibold tracking-tight">
          {setupNeeded ? "Set up Belay" : "Sign in to Belay"}
        </h1>
        {setupNeeded && (
          <p className="text-muted">
            Create the first admin, with the token that the server printed when it started.
          </p>
        )}
      </header>
      <Card className="flex flex-col gap-3.5 p-5">
        {oidcError && (
          <Notice role="alert" kind="error" title="You are not signed in">
            {oidcError}
          </Notice>
        )}
        {oidcLabel && !setupNeeded && <OidcLink label={oidcLabel} next={next} />}
        <Entrance setupNeeded={setupNeeded} next={next} />
      </Card>
      <p className="text-center text-xs/5 text-muted">
        {setupNeeded ? "No token? On the server, run" : "Lost your password? Ask an admin, or run"}
        <code className="block text-ink">
          belay users {setupNeeded ? "add EMAIL --role admin" : "password EMAIL"}
        </code>
      </p>
    </main>
  );
}
