import { redactText } from "@belay/sdk/redaction";
import { findContent } from "./content/find-content.ts";
import { messageText, type Side } from "./message-text.ts";
import type { Span } from "./protobuf/read-span.ts";
import { clip } from "./values.ts";

const MAX_PREVIEW_LENGTH = 300;

/** One line of what the span was asked, or what it answered. */
export function previewOf(span: Span, side: Side): string | undefined {
  for (const { value } of findContent(span, side)) {
    const text = messageText(value, side);
    if (text === undefined) continue;
    const line = text.slice(0, 10 * MAX_PREVIEW_LENGTH).replace(/\s{2,}|[^\S ]/g, " ");
    // Undoing JSON's escapes can uncover a secret that they hid.
    return clip(redactText(line), MAX_PREVIEW_LENGTH);
  }
  return undefined;
}
