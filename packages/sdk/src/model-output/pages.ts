import { toJsonText } from "../json.ts";
import { redactText } from "../redaction/index.ts";
import { shared } from "../shared.ts";
import { headOf } from "../text.ts";

/** A result that was cut: the JSON of each page, and the warnings that hold for all of them. */
export interface Paged {
  handle: string;
  pages: string[];
  warnings: string[];
  chars: number;
}

/** The oldest cut results are forgotten beyond this, about 32 MB. */
const MAX_KEPT_CHARS = 16_000_000;
/** Longer than a private key. */
const SECRET_CHARS = 4096;

const kept = shared("pages", () => ({ byHandle: new Map<string, Paged>(), chars: 0 }));

/** The handle is random, because it alone grants access to the rest. */
export function keepPages(
  data: unknown,
  json: string,
  maxChars: number,
  warnings: string[],
): Paged {
  const pages =
    splitArray(data, maxChars) ?? splitText(typeof data === "string" ? data : json, maxChars);
  const paged = { handle: crypto.randomUUID(), pages, warnings, chars: json.length };
  for (const [handle, oldest] of kept.byHandle) {
    if (kept.chars + paged.chars <= MAX_KEPT_CHARS) break;
    kept.byHandle.delete(handle);
    kept.chars -= oldest.chars;
  }
  kept.byHandle.set(paged.handle, paged);
  kept.chars += paged.chars;
  return paged;
}

export function findPages(handle: string): Paged | undefined {
  return kept.byHandle.get(handle);
}

/** Whole elements read better than cut text, but only if each fits a page. */
function splitArray(data: unknown, maxChars: number): string[] | undefined {
  if (!Array.isArray(data)) return undefined;
  const pages: string[] = [];
  let page = "";
  for (const element of data) {
    const json = toJsonText(element);
    if (json.length + 2 > maxChars) return undefined;
    if (page.length + json.length + 3 > maxChars && page !== "") {
      pages.push(`[${page}]`);
      page = "";
    }
    page += page === "" ? json : `,${json}`;
  }
  return [...pages, `[${page}]`];
}

function splitText(text: string, maxChars: number): string[] {
  const pages: string[] = [];
  for (let at = 0; at < text.length; ) {
    const page = firstPage(text.slice(at, at + maxChars + SECRET_CHARS), maxChars);
    pages.push(JSON.stringify(page));
    at += page.length;
  }
  return pages;
}

/** Each page is redacted alone where it is recorded, so the cut steps back out of any secret. */
function firstPage(text: string, maxChars: number): string {
  if (text.length <= maxChars) return text;
  const from = Math.max(0, maxChars - 2 * SECRET_CHARS);
  // The prefix keeps a piece from being read as JSON, which is redacted in another way.
  const redacted = (start: number, end?: number) =>
    redactText(`- ${text.slice(start, end)}`).slice(2);
  const whole = redacted(from);
  for (let back = 0; back <= Math.min(SECRET_CHARS, maxChars - 2); back = 2 * back || 16) {
    const page = headOf(text, maxChars - back);
    if (redacted(from, page.length) + redacted(page.length) === whole) return page;
  }
  return headOf(text, maxChars);
}
