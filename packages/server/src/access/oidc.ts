import { setTimeout as sleep } from "node:timers/promises";
import { hashSecret, type Store } from "@belay/store";
import { genericOAuth } from "better-auth/plugins/generic-oauth";
import { createAuth } from "./create-auth.ts";
import type { OidcOptions } from "./options.ts";

/** better-auth would wait for the provider's discovery document without end. */
const DISCOVERY_MS = 10_000;

export type Provider = Awaited<ReturnType<typeof connectProvider>>;

/**
 * The authorization code flow, with PKCE, state and nonce. It has an instance of better-auth to
 * itself, so that a provider which is down holds up no password login.
 */
export async function connectProvider(store: Store, options: OidcOptions, publicUrl: string) {
  const { issuer } = options;
  // A subject is unique only within its issuer.
  const providerId = `oidc-${hashSecret(issuer).slice(0, 16)}`;
  const plugin = genericOAuth({
    config: [
      {
        providerId,
        clientId: options.clientId,
        clientSecret: options.clientSecret,
        authentication: "basic",
        discoveryUrl: `${issuer}/.well-known/openid-configuration`,
        redirectURI: `${publicUrl}/api/v1/login/oidc/callback`,
        scopes: ["openid", "email"],
        requireIdTokenVerification: true,
        // Only a user whom an admin has added enters, by an address that the provider has verified.
        disableSignUp: true,
      },
    ],
  });
  const { api, $context } = await createAuth(store, [plugin]);
  if (!(await Promise.race([$context, sleep(DISCOVERY_MS, undefined, { ref: false })]))) {
    throw new Error("The OIDC provider did not answer.");
  }

  return {
    /** Where to send the browser, and the cookie that ties the answer to it. */
    async begin(next: string) {
      const { headers, response } = await api.signInSocial({
        body: { provider: providerId, callbackURL: next, errorCallbackURL: "/login" },
        returnHeaders: true,
      });
      return { headers, location: response.url ?? "/login" };
    },

    /** `error` is better-auth's word for what went wrong. Without one, `location` is `next`. */
    async finish(query: Record<string, string>, cookie: string) {
      const { headers, status } = await api.callbackOAuth({
        method: "GET",
        params: { id: providerId },
        query,
        headers: new Headers({ cookie }),
        asResponse: true,
      });
      const location = headers.get("location") ?? "/";
      const isSignedIn = headers.getSetCookie().some((line) => line.includes(".session_token="));
      const reason = new URL(location, publicUrl).searchParams.get("error") ?? `status_${status}`;
      return { headers, location, error: isSignedIn ? undefined : reason };
    },
  };
}
