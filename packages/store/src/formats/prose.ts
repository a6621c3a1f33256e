import { redactText } from "@belay/sdk/redaction";

/** A note or a comment: whole, without secrets, and fit for PostgreSQL. */
export function cleanProse(text: string): string {
  return Buffer.from(redactText(text)).toString().replaceAll("\0", "\uFFFD");
}
