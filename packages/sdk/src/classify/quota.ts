import type { Clock } from "../clock.ts";
import { isRecord, toJsonText } from "../json.ts";
import { within } from "../within.ts";
import type { ErrorFields } from "./failure.ts";
import { isResponse } from "./returned.ts";

// "You exceeded your current quota" is not here: Google says it of a limit per minute too.
const EXHAUSTED = [
  /insufficient_quota|billing_hard_limit|billing_not_active|credit_balance_exhausted/,
  /(?:spend|usage)_limit_(?:reached|exceeded)/,
  /quotaId\W{1,12}\w{0,80}PerDay/,
  /exceeded (?:the|your) (?:daily|monthly) quota|(?:daily|monthly) quota (?:exceeded|exhausted)/i,
];

/** A refusal's body nearly always comes with its headers. */
const BODY_WAIT_MS = 250;
const MAX_BODY_CHARS = 16_384;
const bodies = new WeakMap<object, string>();

/** The 429 that was thrown or that an error carries, if nobody has read its body. */
export function unreadRateLimit(error: unknown): Response | undefined {
  try {
    const response = isRecord(error) && !isResponse(error) ? error.response : error;
    return isResponse(response) && response.status === 429 && !response.bodyUsed
      ? response
      : undefined;
  } catch {
    // A getter or a proxy threw.
    return undefined;
  }
}

/** Reads the start of a copy of the body, for `isOutOfQuota`. It ends soon and never rejects. */
export async function peekAtBody(
  response: Response,
  clock: Clock,
  leftMs: number,
  signal: AbortSignal,
): Promise<void> {
  let text = "";
  try {
    const reader = response.clone().body?.pipeThrough(new TextDecoderStream()).getReader();
    if (!reader) return;
    const read = async () => {
      while (text.length < MAX_BODY_CHARS) {
        const { done, value } = await reader.read();
        if (done) return;
        text += value;
      }
    };
    await within(read(), clock, Math.min(BODY_WAIT_MS, leftMs / 2), signal).finally(() => {
      reader.cancel().catch(() => {});
    });
  } catch {
    // The status stands, whatever became of the body.
  }
  bodies.set(response, text);
}

/** Whether a rate-limit error says that waiting will not help, wherever its client put the body. */
export function isOutOfQuota(error: ErrorFields): boolean {
  const { code, type, message, responseBody, body, data, response } = error;
  const axiosBody = isRecord(response) ? response.data : undefined;
  const peeked = bodies.get(isRecord(response) ? response : error);
  return [code, type, message, error.error, responseBody, body, data, axiosBody, peeked]
    .map(textOf)
    .some((text) => EXHAUSTED.some((pattern) => pattern.test(text)));
}

/** Text or parsed JSON, and not a stream. */
function textOf(value: unknown): string {
  if (typeof value === "string") return value;
  const isJson = Array.isArray(value) || (isRecord(value) && value.constructor === Object);
  return isJson ? toJsonText(value) : "";
}
