/** A template that was never filled in, a note to self, or an unset variable turned into text. */
const MARKER =
  /[<>{}[\]]|^\$|(?<![a-z])(?:tbd|tbc|fixme|x{3,}|placeholder|undefined|(?:change|replace)[-_ ]?me)(?![a-z])/i;
const SHOUTED_TODO = /(?<![A-Z])TODO(?![A-Z])|^todo:/;

/** A name made only of these names nobody. */
const FILLER = new Set(
  "a bar do dummy example foo handoff here my n name none null queue some the to todo unset your".split(
    " ",
  ),
);

export function isPlaceholder(queue: string): boolean {
  const words = queue.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  return MARKER.test(queue) || SHOUTED_TODO.test(queue) || words.every((word) => FILLER.has(word));
}
