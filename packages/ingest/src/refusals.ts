import type { Refusal } from "./spans.ts";

/** Counts a refusal under its reason. Reasons quote no input, so the list stays short. */
export function addRefusal(refusals: Refusal[], { reason, spans }: Refusal): void {
  const known = refusals.find((refusal) => refusal.reason === reason);
  if (known) known.spans += spans;
  else refusals.push({ reason, spans });
}

export function describeRefusal({ spans, reason }: Refusal): string {
  return `${spans} ${spans === 1 ? "span" : "spans"} refused: ${reason}`;
}
