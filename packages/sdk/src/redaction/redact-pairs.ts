import { endOfContainer } from "./redact-json.ts";
import { isSecretKey, REDACTED, SECRET_KEY_ENDING } from "./secret-keys.ts";

/** Names that are a secret's only in a URL. */
const URL_KEY = "[?&](?:key|sig|(?:x-amz-|x-goog-)?signature)";
const URL_PAIR = new RegExp(String.raw`(${URL_KEY}=)[^\s&#"']+`, "gi");

/** Between a name and its sign: a quote, or the middle of `"token","value":`, at any escaping. */
const BEFORE_SIGN = String.raw`(?:\\*",[\s\\nrt]{0,64}"value)?\\*["']?[ \t]*`;

/** Finds `password=` or `"token":`. Looking back from the sign is twice as fast as trying each name. */
export const PAIR_HINT = new RegExp(
  `[:=](?<=(?:${SECRET_KEY_ENDING})${BEFORE_SIGN}[:=]|(?:key|sig|signature)=)`,
  "i",
);

const NAME_AND_SIGN = new RegExp(
  String.raw`(${SECRET_KEY_ENDING})${BEFORE_SIGN}[:=]>?[ \t]*(\\*["'])?`,
  "gi",
);
/** Enough of the text before a name's ending to tell a lookalike. */
const NAME_CONTEXT = 16;
const HEADER_NAME = /^(?:authorization|cookie)/i;
const REST_OF_LINE = /[^\r\n]*/y;
const WORD = /(?:[^\s&"']*[^\s&"',;)}])?/y;

/** Removes the values of secret names from prose, logs, headers, URLs and broken JSON. */
export function redactPairs(text: string): string {
  let redacted = "";
  let copied = 0;
  for (const match of text.matchAll(NAME_AND_SIGN)) {
    const [whole, ending = "", quote] = match;
    if (match.index < copied) continue;
    const name = text.slice(Math.max(0, match.index - NAME_CONTEXT), match.index + ending.length);
    if (!isSecretKey(name)) continue;
    const start = match.index + whole.length;
    const end = quote ? endOfQuoted(text, start, quote) : endOfBare(text, start, ending);
    if (end === start) continue;
    redacted += text.slice(copied, start) + REDACTED;
    copied = end;
  }
  return (redacted + text.slice(copied)).replace(URL_PAIR, `$1${REDACTED}`);
}

function endOfQuoted(text: string, start: number, quote: string): number {
  let end = text.indexOf(quote, start);
  while (end > start && text[end - 1] === "\\") end = text.indexOf(quote, end + 1);
  return end === -1 ? text.length : end;
}

function endOfBare(text: string, start: number, nameEnding: string): number {
  const value = HEADER_NAME.test(nameEnding) ? REST_OF_LINE : WORD;
  value.lastIndex = start;
  value.test(text);
  const opensContainer = text[start] === "{" || text[start] === "[";
  return Math.max(value.lastIndex, opensContainer ? endOfContainer(text, start) : start);
}
