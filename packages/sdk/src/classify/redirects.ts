import { isRecord } from "../json.ts";
import { node } from "../node-builtins.ts";
import { shared } from "../shared.ts";

/** Well past the time that undici gives a connection. */
const REMEMBER_MS = 60_000;

const seen = shared("redirects", () => ({
  isWatching: false,
  /** When each URL was last the target of a redirect, oldest first. */
  targets: new Map<string, number>(),
  errors: new WeakSet<object>(),
}));

/**
 * fetch's error does not say that a redirect came before it, but undici's diagnostics do. They do
 * not link the two requests, so any failure to reach a URL that was just redirected to counts.
 */
export function watchRedirects(): void {
  if (!node || seen.isWatching) return;
  seen.isWatching = true;
  node.diagnostics.subscribe("undici:request:headers", noteRedirect);
  node.diagnostics.subscribe("undici:request:error", noteError);
}

export function cameAfterRedirect(error: object): boolean {
  return seen.errors.has(error);
}

function noteRedirect(message: unknown): void {
  if (!isRecord(message) || !isRecord(message.response)) return;
  const { statusCode, headers } = message.response;
  if (Math.floor(Number(statusCode) / 100) !== 3) return;
  const location = locationIn(headers);
  const target = location && resolve(location, urlOf(message.request));
  if (!target) return;
  forgetOldTargets();
  seen.targets.delete(target);
  seen.targets.set(target, performance.now());
}

function noteError(message: unknown): void {
  if (!isRecord(message) || !isRecord(message.error)) return;
  forgetOldTargets();
  if (seen.targets.has(urlOf(message.request))) seen.errors.add(message.error);
}

function forgetOldTargets(): void {
  for (const [target, atMs] of seen.targets) {
    if (performance.now() - atMs < REMEMBER_MS) return;
    seen.targets.delete(target);
  }
}

/** Names and values alternate in HTTP/1.1. Over HTTP/2, newer versions give an object. */
function locationIn(headers: unknown): string | undefined {
  const flat = Array.isArray(headers) ? headers : Object.entries(headers ?? {}).flat();
  const at = flat.findIndex((name, index) => index % 2 === 0 && /^location$/i.test(String(name)));
  return at === -1 ? undefined : String(flat[at + 1]);
}

function urlOf(request: unknown): string {
  return isRecord(request) ? `${request.origin}${request.path}` : "";
}

function resolve(location: string, base: string): string | undefined {
  if (!URL.canParse(location, base)) return undefined;
  const { origin, pathname, search } = new URL(location, base);
  return origin + pathname + search;
}
