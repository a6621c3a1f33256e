/** In UTF-16 units, so at most 1,500 bytes of the 2,704 that one index entry may hold. */
const MAX_TEXT_LENGTH = 500;

const NUL_OR_LONE_SURROGATE = /[\0\p{Surrogate}]/gu;

/** Text that PostgreSQL can hold and index. Cleaning it again changes nothing. */
export function cleanText(text: string): string {
  const cut = text.length > MAX_TEXT_LENGTH ? `${text.slice(0, MAX_TEXT_LENGTH - 1)}…` : text;
  return cut.replace(NUL_OR_LONE_SURROGATE, "\uFFFD");
}
