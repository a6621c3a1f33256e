import { crc32 } from "node:zlib";
import type { SpanFact } from "@belay/ingest";
import { LRUCache } from "lru-cache";

const QUOTED = /(?<!\w)(?:"[^"]*"|'[^']*'|“[^”]*”)(?!\w)/g;
/** The host says which system failed, so it stays. */
const URL_PATH = /(?<=:\/\/[^\s/?#]{1,255})[/?#]\S*[^\s.,:;)]/g;
const EMAIL = /(?<![\w.+-])[\w.+-]+@[\w-]+(?:\.[\w-]+)+/g;
const WORD = /[\w-](?:[\w-]|(?<=\d)[.,:](?=\d))*/g;
const DIGIT = /\d/;
const ERROR_STATUS = /^[45]\d\d$/;
/** A price or a count may look like a status, so the words around it must say that it is one. */
const BEFORE_STATUS =
  /(?:^|\b(?:https?(?:\/[\d.]+)?|status|code|error|answered|returned|responded(?: with)?))\W*$/i;
const AFTER_STATUS = /^\W{1,2}[A-Z][a-z]/;
const CONTEXT_CHARS = 20;

export interface ErrorGroup {
  /** A positive 32-bit hash of the text. It is stored, and is in links. */
  id: number;
  text: string;
}

/** The message with its variable parts masked, so that one cause makes one group. */
export function maskMessage(message: string): string {
  return message
    .replace(QUOTED, "<text>")
    .replace(URL_PATH, "/<path>")
    .replace(EMAIL, "<email>")
    .replace(WORD, (word, at: number, text: string) =>
      !DIGIT.test(word) || isStatus(word, at, text) ? word : "<n>",
    );
}

function isStatus(word: string, at: number, text: string): boolean {
  if (!ERROR_STATUS.test(word)) return false;
  return (
    BEFORE_STATUS.test(text.slice(Math.max(0, at - CONTEXT_CHARS), at)) ||
    AFTER_STATUS.test(text.slice(at + word.length))
  );
}

const groups = new LRUCache<string, ErrorGroup>({
  max: 2000,
  memoMethod(message) {
    const text = maskMessage(message);
    return { id: crc32(text) >>> 1 || 1, text };
  },
});

type Erring = Pick<SpanFact, "errorMessage">;

/** By the call's own message, or else by that of its first attempt to have one. */
export function errorGroupOfCall(call: Erring, attempts: readonly Erring[]) {
  const message = call.errorMessage ?? attempts.find((fact) => fact.errorMessage)?.errorMessage;
  return message === undefined ? undefined : groups.memo(message);
}
