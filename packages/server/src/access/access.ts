import { hashSecret, KEY_PREFIX, type Store } from "@belay/store";
import type { Context } from "hono";
import { HttpError } from "../http-error.ts";
import { type Caller, OWNER, STRANGER } from "./caller.ts";
import { KeyCache } from "./key-cache.ts";
import { once } from "./once.ts";
import { type AccessOptions, COOKIE_PREFIX, requiresLogin } from "./options.ts";

export type Access = ReturnType<typeof createAccess>;

/** Tells who sent a request. The auth library is loaded only once a person needs it. */
export function createAccess(store: Store, options: AccessOptions) {
  const { publicUrl, proxies = 0, ownerToken, oidc } = options;
  if (oidc && !publicUrl) {
    throw new Error("OIDC needs --public-url, to which the provider sends people back.");
  }
  const login = requiresLogin(options);
  const keys = new KeyCache(store);
  const ownerHash = ownerToken && hashSecret(ownerToken);
  const sessions = once(async () => (await import("./sessions.ts")).openSessions(store));
  const provider =
    oidc && publicUrl
      ? once(async () => (await import("./oidc.ts")).connectProvider(store, oidc, publicUrl))
      : undefined;

  async function identifyBearer(token: string): Promise<Caller> {
    // Comparing hashes takes a time that says nothing about the token.
    const hash = hashSecret(token);
    if (hash === ownerHash) return OWNER;
    const key = token.startsWith(KEY_PREFIX) ? await keys.find(hash) : null;
    if (!key) throw new HttpError(401, "This server has no such API key.");
    if (key.revokedAt) throw new HttpError(401, "This API key has been revoked.");
    const { id, name, project, scope } = key;
    return { ...STRANGER, key: { id, name, project, scope } };
  }

  async function identifyPerson(c: Context): Promise<Caller> {
    if (!login) return OWNER;
    const cookie = c.req.header("cookie");
    const user = cookie?.includes(`${COOKIE_PREFIX}.`) && (await (await sessions()).userOf(cookie));
    return user ? { role: user.role, user, key: null } : STRANGER;
  }

  function identify(c: Context): Promise<Caller> {
    const token = c.req.header("authorization")?.match(/^bearer +(.+)$/i)?.[1];
    // An exporter may carry another service's token, and a proxy may add its own.
    const isOurs = token?.startsWith(KEY_PREFIX) || (login && !c.req.header("cookie"));
    return token && isOurs ? identifyBearer(token) : identifyPerson(c);
  }

  return {
    login,
    publicUrl,
    proxies,
    oidcLabel: oidc?.label ?? null,
    keys,
    sessions,
    provider,
    identify,
    identifyPerson,
  };
}
