export const REDACTED = "[redacted]";

/** How the name of a secret ends, as a pattern to be matched without regard to case. */
export const SECRET_KEY_ENDING = [
  "pass(?:words?|wd|phrase)",
  "pwd",
  "secrets?",
  "(?:api|access|private|secret|signing|encryption|subscription)[-_. ]?keys?",
  // Azure's spelling. With a separator it is usually a column that joins tables.
  "accountkey",
  "token",
  "credentials?",
  "authorization",
  "cookies?",
  "card[-_ ]?number",
  "cv[vc]",
].join("|");

const SECRET_KEY = new RegExp(`(?:${SECRET_KEY_ENDING})$`, "i");

/** Paging cursors, model timings and business terms that only end like a secret's name. */
const LOOKALIKE =
  /(?:(?:page|paging|pagination|next|continuation|first|per|output|stop|eos|bos)[-_. ]?token|(?:prior|pre|work|payment|return)[-_ ]?authorization)$/i;

/** Whether a field, header or attribute of this name holds a secret. */
export function isSecretKey(key: string): boolean {
  return SECRET_KEY.test(key) && !LOOKALIKE.test(key);
}
