import { log } from "@belay/log";
import type { Context } from "hono";
import { allow } from "../access/allow.ts";
import type { Provider } from "../access/oidc.ts";
import { passCookies } from "../access/pass-cookies.ts";
import { nextParam } from "../params.ts";
import type { Api, ApiEnv } from "./declare.ts";

/** better-auth's words for the two refusals that the login page explains. */
const REFUSALS = new Map([
  ["signup_disabled", "not_invited"],
  ["account_not_linked", "unverified_email"],
]);

/** A step of the login that a browser takes. */
function step(operationId: string, path: string, description: string) {
  const responses = { 302: { description: `${description} Or back to /login, with an error.` } };
  return { operationId, method: "get" as const, path, middleware: allow("anyone"), responses };
}

export function oidcRoutes(api: Api): void {
  api.openapi(step("beginOidc", "/v1/login/oidc", "To the provider."), async (c) => {
    const next = nextParam.parse(c.req.query("next"));
    const begun = await withProvider(c, (provider) => provider.begin(next));
    if (!begun) return backToLogin(c);
    passCookies(c, begun.headers);
    return c.redirect(begun.location);
  });

  api.openapi(
    step("finishOidc", "/v1/login/oidc/callback", "To the page, signed in."),
    async (c) => {
      const cookie = c.req.header("cookie") ?? "";
      const ended = await withProvider(c, (provider) => provider.finish(c.req.query(), cookie));
      if (!ended) return backToLogin(c);
      passCookies(c, ended.headers);
      if (ended.error === undefined) return c.redirect(ended.location);
      // The word may be a stranger's own, so only one that looks like a code is logged.
      log.warn("An OIDC login was refused.", {
        reason: ended.error.match(/^[a-z_\d]{1,40}$/)?.[0],
      });
      return backToLogin(c, REFUSALS.get(ended.error));
    },
  );
}

/** Nothing if there is no provider, or if it cannot be used. */
async function withProvider<Result>(
  c: Context<ApiEnv>,
  work: (provider: Provider) => Promise<Result>,
): Promise<Result | undefined> {
  return c.var.access
    .provider?.()
    .then(work)
    .catch((error: unknown) => {
      log.error("The OIDC provider cannot be used. Check BELAY_OIDC_ISSUER.", { error });
      return undefined;
    });
}

const backToLogin = (c: Context, error = "failed") => c.redirect(`/login?error=${error}`);
