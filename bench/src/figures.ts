/** By nearest rank. */
export function percentile(figures: number[], share: number): number {
  return figures.toSorted((a, b) => a - b)[Math.ceil(share * figures.length) - 1] ?? Number.NaN;
}

export function median(figures: number[]): number {
  const fromAbove = -percentile(
    figures.map((figure) => -figure),
    0.5,
  );
  return (percentile(figures, 0.5) + fromAbove) / 2;
}

/** To three digits, which is more than two runs agree on. */
export const rounded = (figure: number) => Number(figure.toPrecision(3));

export async function timeMs(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}
