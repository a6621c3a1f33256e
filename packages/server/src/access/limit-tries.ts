import type { Allowance, Store } from "@belay/store";
import type { Context } from "hono";
import pLimit from "p-limit";
import type { ApiEnv } from "../api/declare.ts";
import { HttpError } from "../http-error.ts";
import { clientAddress } from "./client-address.ts";

const WINDOW_MS = 15 * 60_000;
/** The tightest limit counts an address and an account together, so a stranger cannot lock a user out by it. */
export const FAILURES = { ofAccountFromAddress: 10, fromAddress: 100, ofAccount: 100 };
export const MAX_WAITING_LOGINS = 100;

/** scrypt takes 32 MB and one of the four threads that also inflate spans. */
const oneAtATime = pLimit(1);

/** Runs a check of a secret, which gives null if it is wrong. Only such failures count. */
export async function limitTries<Result>(
  c: Context<ApiEnv>,
  { store, account }: { store: Store; account: string },
  check: () => Promise<Result | null>,
): Promise<Result | null> {
  if (oneAtATime.pendingCount >= MAX_WAITING_LOGINS) {
    throw new HttpError(503, "Too many people are signing in at once. Try again.");
  }
  const allowances = allowancesOf(c, account);
  const refusal = await store.takeAttempt(allowances);
  if (refusal) {
    const retryAfterSeconds = Math.max(1, Math.ceil(refusal.waitMs / 1000));
    const wait = new Intl.RelativeTimeFormat("en").format(
      Math.ceil(retryAfterSeconds / 60),
      "minute",
    );
    throw new HttpError(429, `Too many failed tries. Try again ${wait}.`, { retryAfterSeconds });
  }
  const result = await oneAtATime(check);
  if (result !== null) await store.returnAttempt(allowances);
  return result;
}

function allowancesOf(c: Context<ApiEnv>, account: string): Allowance[] {
  const peer = c.env.incoming.socket.remoteAddress ?? "";
  const address = clientAddress(peer, c.req.header("x-forwarded-for"), c.var.access.proxies);
  return [
    { subject: `from ${address}`, tries: FAILURES.fromAddress },
    { subject: `of ${account} from ${address}`, tries: FAILURES.ofAccountFromAddress },
    { subject: `of ${account}`, tries: FAILURES.ofAccount },
  ].map((allowance) => ({ ...allowance, windowMs: WINDOW_MS }));
}
