import { REDACTED, redactText } from "../redaction/index.ts";
import { headOf } from "../text.ts";

export interface ContentPolicy {
  /** Who gets arguments, results and messages: Belay alone, the app's own provider too, or nobody. */
  to: "belay" | "everywhere" | "nobody";
  maxChars: number;
  /** Runs after the built-in redaction, on content and on error messages. */
  redact: ((text: string, attribute: string) => string) | undefined;
}

export const DEFAULT_CONTENT: ContentPolicy = { to: "belay", maxChars: 32_000, redact: undefined };

/** Makes text fit to leave the process. It is cut last, since half a secret is not recognisable. */
export function scrub(text: string, attribute: string, policy: ContentPolicy): string {
  let clean = redactText(text);
  try {
    if (policy.redact) clean = policy.redact(clean, attribute);
    if (clean.length <= policy.maxChars) return clean;
  } catch {
    // What a broken redactor was meant to remove must not leak.
    return REDACTED;
  }
  // A slice would keep all of the original in memory while the span waits to be sent.
  const head = structuredClone(headOf(clean, policy.maxChars));
  return `${head}… [cut: ${clean.length - head.length} more characters]`;
}
