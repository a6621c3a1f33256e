import type { AccessOptions } from "@belay/server";
import { isLoopback } from "@belay/server";

const REQUIRED = ["ISSUER", "CLIENT_ID", "CLIENT_SECRET"] as const;

/** Only from the environment, since a command line shows its secret to every user of the machine. */
export function oidcFromEnv(env: NodeJS.ProcessEnv): AccessOptions["oidc"] {
  const read = (name: string) => env[`BELAY_OIDC_${name}`]?.trim() || undefined;
  const missing = REQUIRED.filter((name) => !read(name));
  if (missing.length === REQUIRED.length) return undefined;
  const [issuer, clientId, clientSecret] = REQUIRED.map(read);
  if (!issuer || !clientId || !clientSecret) {
    throw new Error(
      `OIDC also needs ${missing.map((name) => `BELAY_OIDC_${name}`).join(" and ")}.`,
    );
  }
  const url = URL.parse(issuer);
  if (url?.protocol !== "https:" && !(url?.protocol === "http:" && isLoopback(url.hostname))) {
    throw new Error("BELAY_OIDC_ISSUER must be an https URL, such as https://accounts.google.com.");
  }
  return {
    // Providers show both addresses, and people copy either.
    issuer: issuer.replace(/\/*(\.well-known\/openid-configuration)?$/, ""),
    clientId,
    clientSecret,
    label: read("LABEL") ?? "single sign-on",
  };
}
