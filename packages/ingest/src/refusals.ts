import { MalformedError } from "./errors.ts";
import { INPUT_LIMITS, inDigits } from "./limits.ts";
import type { Refusal } from "./spans.ts";

/** Counts a refusal under its reason. Reasons quote no input, so the list stays short. */
export function addRefusal(refusals: Refusal[], { reason, spans }: Refusal): void {
  const known = refusals.find((refusal) => refusal.reason === reason);
  if (known) known.spans += spans;
  else refusals.push({ reason, spans });
  if (known && known.spans > INPUT_LIMITS.refusedSpans) {
    const most = inDigits(INPUT_LIMITS.refusedSpans);
    throw new MalformedError(`more than ${most} spans have the same fault: ${reason}`);
  }
}

export function describeRefusal({ spans, reason }: Refusal): string {
  return `${spans} ${spans === 1 ? "span" : "spans"} refused: ${reason}`;
}
