const QUOTED = /(?<!\w)(?:"[^"]*"|'[^']*')(?!\w)/g;
const WORD_WITH_DIGIT = /[\w-]*\d(?:[\w-]|[.:]\d)*/g;
const HTTP_ERROR_STATUS = /^[45]\d\d$/;

/** The message with its variable parts masked, so that one cause makes one group. */
export function errorGroupOf(message: string): string {
  return message
    .replace(QUOTED, "<text>")
    .replace(WORD_WITH_DIGIT, (word) => (HTTP_ERROR_STATUS.test(word) ? word : "<n>"));
}
