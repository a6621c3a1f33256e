import { readRetryAfterMs } from "@belay/sdk/protocol";
import type { Delivery } from "@belay/store/views";
import { Webhook } from "standardwebhooks";
import { slackBody } from "./slack.ts";

const RETRY_FOR_MS = 24 * 3_600_000;
const FIRST_BACKOFF_MS = 5000;
const MAX_BACKOFF_MS = 10 * 60_000;
/** The receiver will never take this message, which must not hold up those behind it. */
const REFUSALS = [400, 410, 413, 422];

export interface SendOptions {
  /** Where people open the dashboard, without a final slash. */
  publicUrl: string;
  timeoutMs: number;
  now(): number;
}

interface Failure {
  error: string;
  isFinal?: boolean;
  retryAfterMs?: number;
}

/** Makes one attempt, and says what is to follow it. */
export async function send(
  delivery: Delivery,
  options: SendOptions,
): Promise<Parameters<Delivery["finish"]>[0]> {
  const failure = await post(delivery, options);
  if (!failure) return { error: null };
  const { error, isFinal, retryAfterMs = 0 } = failure;
  if (delivery.message.type === "test") return { error };
  const nowMs = options.now();
  if (isFinal || nowMs >= delivery.createdAt.getTime() + RETRY_FOR_MS) {
    return { error: `${error} The message was given up.` };
  }
  const backoffMs = Math.min(FIRST_BACKOFF_MS * 2 ** delivery.attempts, MAX_BACKOFF_MS);
  return {
    error,
    retryAt: new Date(nowMs + Math.max(backoffMs, Math.min(retryAfterMs, RETRY_FOR_MS))),
  };
}

/** A failure names neither the URL nor the answer's body, since all who open the settings see it. */
async function post(delivery: Delivery, options: SendOptions): Promise<Failure | undefined> {
  const { timeoutMs, now } = options;
  const body = JSON.stringify(bodyOf(delivery, options.publicUrl + delivery.message.path));
  const signal = AbortSignal.timeout(timeoutMs);
  try {
    const response = await fetch(delivery.destination.url, {
      method: "POST",
      headers: {
        "content-type": "application/json",
        "user-agent": "Belay",
        ...signatureOf(delivery, body, now()),
      },
      body,
      redirect: "manual",
      signal,
    });
    const { ok, status, headers } = response;
    await response.body?.cancel().catch(() => {});
    if (ok) return undefined;
    return {
      error: `It answered ${status}${status < 400 ? ", and Belay follows no redirect" : ""}.`,
      isFinal: REFUSALS.includes(status),
      retryAfterMs: readRetryAfterMs(headers, now()),
    };
  } catch (error) {
    if (signal.aborted) return { error: `It did not answer within ${timeoutMs / 1000} s.` };
    const cause = error instanceof Error ? error.cause : undefined;
    const code = cause instanceof Error && "code" in cause ? ` (${cause.code})` : "";
    return { error: `It could not be reached${code}.` };
  }
}

function bodyOf(delivery: Delivery, url: string): object {
  if (delivery.destination.kind === "slack") return slackBody(delivery, url);
  const { type, title, lines, details } = delivery.message;
  const data = { project: delivery.project, title, text: lines.join("\n"), url, ...details };
  return { type, timestamp: delivery.createdAt.toISOString(), data };
}

function signatureOf(
  { id, destination }: Delivery,
  body: string,
  nowMs: number,
): Record<string, string> {
  if (destination.secret === null) return {};
  return {
    "webhook-id": id,
    "webhook-timestamp": String(Math.floor(nowMs / 1000)),
    "webhook-signature": new Webhook(destination.secret).sign(id, new Date(nowMs), body),
  };
}
