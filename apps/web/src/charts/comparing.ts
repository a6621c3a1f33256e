/** Reads one figure from a period and from the one before. */
export function comparing<Figures>(now: Figures, before: Figures | undefined) {
  return (read: (figures: Figures) => number | null) => ({
    value: read(now),
    before: before === undefined ? null : read(before),
  });
}
