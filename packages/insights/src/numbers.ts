/** Stands where there was nothing to measure, which is not the same as zero. */
export const NO_VALUE = "–";

// One locale, so that the server and every browser write the same text.
const LOCALE = "en-US";
const whole = new Intl.NumberFormat(LOCALE, { maximumFractionDigits: 0 });
const compact = new Intl.NumberFormat(LOCALE, { notation: "compact", maximumFractionDigits: 1 });
const threeDigits = new Intl.NumberFormat(LOCALE, { maximumSignificantDigits: 3 });
const percent = new Intl.NumberFormat(LOCALE, { style: "percent", maximumFractionDigits: 1 });

export const formatCount = (count: number) => whole.format(count);
export const formatCompact = (count: number) => compact.format(count);

export function formatCountOf(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** Never rounds a rare event to 0%, or a near miss to 100%. */
export function formatPercent(ratio: number | null): string {
  if (ratio === null) return NO_VALUE;
  if (ratio > 0 && ratio < 0.001) return "<0.1%";
  if (ratio > 0.999 && ratio < 1) return ">99.9%";
  return percent.format(ratio);
}

const DURATION_UNITS = [
  { unit: "d", ms: 86_400_000 },
  { unit: "h", ms: 3_600_000 },
  { unit: "min", ms: 60_000 },
  { unit: "s", ms: 1000 },
];

export function formatDuration(ms: number | null): string {
  if (ms === null) return NO_VALUE;
  if (ms > 0 && ms < 1) return `${threeDigits.format(ms * 1000)} µs`;
  const rounded = Number(ms.toPrecision(3));
  const scale = DURATION_UNITS.find((unit) => rounded >= unit.ms) ?? { unit: "ms", ms: 1 };
  return `${threeDigits.format(ms / scale.ms)} ${scale.unit}`;
}
