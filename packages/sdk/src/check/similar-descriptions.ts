import type { CheckedTool, Objection } from "./problem.ts";

/** The share of their words, taken together, that two descriptions have in common. */
const TOO_ALIKE = 0.75;
const EMPTY_WORDS = new Set("a an and by for in is it its of on or s the this with".split(" "));
/** Verbs that a model reads as one. */
const LOOKUP = /^(?:get|fetch|fetche|retrieve|return|find|read|load)$/;

/** For each tool, an objection if an earlier one reads the same. Versions of one tool are never offered together. */
export function similarDescriptions(tools: readonly CheckedTool[]): Objection[][] {
  const segmenter = new Intl.Segmenter("en", { granularity: "word" });
  const described = tools.map(({ name, description }) => ({
    name,
    words: wordsOf(description, segmenter),
  }));
  return described.map(({ name, words }, index) => {
    const twin = described.find(
      (other, at) => at < index && other.name !== name && overlap(words, other.words) >= TOO_ALIKE,
    );
    if (!twin) return [];
    return [
      {
        rule: "similar_descriptions",
        message: `Its description is so like that of "${twin.name}" that a model may call the wrong one.`,
        fix: "Say in each description when to use that tool and not the other.",
      },
    ];
  });
}

function wordsOf(description: string, segmenter: Intl.Segmenter): Set<string> {
  const words = [...segmenter.segment(description.toLowerCase())]
    .filter(({ isWordLike, segment }) => isWordLike && !EMPTY_WORDS.has(segment))
    .map(({ segment }) => segment.replace(/['’]?s$/, "").replace(LOOKUP, "get"));
  return new Set(words);
}

function overlap(a: Set<string>, b: Set<string>): number {
  let common = 0;
  for (const word of a) if (b.has(word)) common++;
  return common === 0 ? 0 : common / (a.size + b.size - common);
}
