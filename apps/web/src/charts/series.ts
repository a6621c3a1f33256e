import type { Latency } from "@belay/store/views";
import { LOOKS, type Mark } from "../meaning/marks.ts";

/** The word, colour and icon that a series has everywhere. */
export const marked = (mark: Mark["kind"]) => ({
  mark,
  label: LOOKS[mark].label,
  color: LOOKS[mark].color,
});

// Written out, since Tailwind keeps only the variables that it finds in the source.
const PERCENTILES = [
  { label: "p50", color: "var(--color-p50)" },
  { label: "p95", color: "var(--color-p95)" },
  { label: "p99", color: "var(--color-p99)" },
] as const;

/** Reads one figure from each bucket of a timeline, and from its total. */
export function seriesReader<Figures>(timeline: {
  buckets: readonly { figures: Figures | null }[];
  total: Figures;
}) {
  const each = (read: (figures: Figures) => number | null) =>
    timeline.buckets.map(({ figures }) => figures && read(figures));
  const measure = (read: (figures: Figures) => number | null, count?: (of: Figures) => number) => ({
    values: each(read),
    total: read(timeline.total),
    behind: count && each(count).map((behind) => behind ?? 0),
  });
  const percentiles = (read: (figures: Figures) => Latency, count: (of: Figures) => number) =>
    PERCENTILES.map(({ label, color }) => ({
      label,
      color,
      ...measure((figures) => read(figures)[label], count),
    }));
  return { measure, percentiles };
}
