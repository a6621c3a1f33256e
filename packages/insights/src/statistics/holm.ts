/**
 * The tests that stand when the chance of any false alarm among `comparisons` is held to `alpha`.
 * Comparisons that are not among `tests` count as having shown nothing.
 */
export function holm<Test extends { p: number }>(
  tests: readonly Test[],
  comparisons: number,
  alpha: number,
): Test[] {
  const sorted = tests.toSorted((a, b) => a.p - b.p);
  const firstToFall = sorted.findIndex(({ p }, rank) => p > alpha / (comparisons - rank));
  return firstToFall < 0 ? sorted : sorted.slice(0, firstToFall);
}
