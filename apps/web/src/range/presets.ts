import { DAY_MS, HOUR_MS } from "../format/times.ts";

/** The values of the `range` parameter. Each ends now; `all` has no ends. */
export const PRESETS = [
  { key: "1h", label: "Last hour", ms: HOUR_MS },
  { key: "24h", label: "Last 24 hours", ms: DAY_MS },
  { key: "7d", label: "Last 7 days", ms: 7 * DAY_MS },
  { key: "14d", label: "Last 14 days", ms: 14 * DAY_MS },
  { key: "30d", label: "Last 30 days", ms: 30 * DAY_MS },
  { key: "90d", label: "Last 90 days", ms: 90 * DAY_MS },
  { key: "all", label: "All time", ms: undefined },
] as const;

export type PresetKey = (typeof PRESETS)[number]["key"];

export const RANGE_KEYS = ["range", "from", "to"] as const;
