import { once } from "node:events";
import { createServer } from "node:http";
import Provider from "oidc-provider";

const TTL = { AccessToken: 60, Grant: 60, IdToken: 60, Interaction: 60, Session: 60 };

/** A real provider, at which whoever `signInAs` last named has already agreed to everything. */
export async function startProvider(redirectUri: string) {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const issuer = `http://127.0.0.1:${server.address().port}`;
  const [clientId, clientSecret] = ["belay", "the client's secret"];
  let claims = { sub: "" };
  const provider = new Provider(issuer, {
    clients: [{ client_id: clientId, client_secret: clientSecret, redirect_uris: [redirectUri] }],
    claims: { email: ["email", "email_verified"] },
    cookies: { keys: ["for this test"] },
    features: { devInteractions: { enabled: false } },
    pkce: { required: () => true },
    ttl: TTL,
    findAccount: () => ({ accountId: claims.sub, claims: () => claims }),
  });
  const handle = provider.callback();
  server.on("request", async (request, response) => {
    if (!request.url?.startsWith("/interaction/")) return handle(request, response);
    const grant = new provider.Grant({ accountId: claims.sub, clientId });
    grant.addOIDCScope("openid email");
    const result = { login: { accountId: claims.sub }, consent: { grantId: await grant.save() } };
    await provider.interactionFinished(request, response, result);
  });

  return {
    options: { issuer, clientId, clientSecret, label: "Example" },
    /** Follows the provider's redirects as a browser would, to the one that leads back to Belay. */
    async signInAs(identity: typeof claims, start: string): Promise<URL> {
      claims = identity;
      let [location, cookie] = [new URL(start), ""];
      while (location.origin === issuer) {
        const response = await fetch(location, { headers: { cookie }, redirect: "manual" });
        const next = response.headers.get("location");
        if (!next) throw new Error(`The provider answered: ${await response.text()}`);
        cookie = [...response.headers.getSetCookie().map((c) => c.split(";")[0]), cookie].join(
          "; ",
        );
        location = new URL(next, issuer);
      }
      return location;
    },
    close: () => server.close().closeAllConnections(),
  };
}
