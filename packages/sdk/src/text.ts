/** The longest start of `text` within `length` that does not split a surrogate pair. */
export function headOf(text: string, length: number): string {
  const splitsPair = (text.codePointAt(length - 1) ?? 0) > 0xffff;
  return text.slice(0, splitsPair ? length - 1 : length);
}

/** The candidate that `word` is most likely a misspelling of, if any is close. */
export function nearest(word: string, candidates: Iterable<string>): string | undefined {
  const typed = squash(word);
  let best: { candidate: string; distance: number } | undefined;
  for (const candidate of candidates) {
    const known = squash(candidate);
    const distance = editDistance(typed, known);
    const related = known.length > 1 && (typed.includes(known) || known.includes(typed));
    if (!related && distance > Math.ceil(known.length / 2)) continue;
    if (!best || distance < best.distance) best = { candidate, distance };
  }
  return best?.candidate;
}

const MAX_COMPARED_LENGTH = 64;

function squash(word: string): string {
  return word.slice(0, MAX_COMPARED_LENGTH).toLowerCase().replace(/[-_ ]/g, "");
}

function editDistance(a: string, b: string): number {
  let previous = Array.from({ length: b.length + 1 }, (_, column) => column);
  for (let row = 0; row < a.length; row++) {
    const current = [row + 1];
    for (let column = 0; column < b.length; column++) {
      const substitution = (previous[column] ?? 0) + (a[row] === b[column] ? 0 : 1);
      const gap = Math.min(previous[column + 1] ?? 0, current[column] ?? 0) + 1;
      current.push(Math.min(substitution, gap));
    }
    previous = current;
  }
  return previous[b.length] ?? 0;
}
