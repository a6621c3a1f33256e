/** Narrows stored text to one of the words that may have been written there. */
export function oneOf<Word extends string>(words: readonly Word[], text: string): Word {
  const word = words.find((candidate) => candidate === text);
  if (word === undefined) {
    throw new Error(`The database holds "${text}", which this Belay does not know. Upgrade Belay.`);
  }
  return word;
}
