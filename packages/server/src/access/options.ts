import { isLoopback } from "../loopback-guard.ts";

export const COOKIE_PREFIX = "belay";

export interface OidcOptions {
  /** Without a slash at its end. */
  issuer: string;
  clientId: string;
  clientSecret: string;
  /** What the login page calls the provider. */
  label: string;
}

export interface AccessOptions {
  /** The address that the server listens on. */
  host: string;
  /** Requires login on loopback too. */
  login?: boolean;
  /** Where people open the dashboard, without a slash at its end. */
  publicUrl?: string;
  /** How many proxies stand in front, each adding to `X-Forwarded-For`. */
  proxies?: number;
  /** Its bearer is an admin. */
  ownerToken?: string;
  /** Needs `publicUrl`, to which the provider sends people back. */
  oidc?: OidcOptions;
}

/** Login is off only if nothing suggests that another machine can reach the server. */
export function requiresLogin({ host, login, publicUrl, proxies, oidc }: AccessOptions): boolean {
  const isPublished = publicUrl !== undefined && !isLoopback(new URL(publicUrl).hostname);
  return Boolean(login || proxies || oidc) || isPublished || !isLoopback(host);
}
