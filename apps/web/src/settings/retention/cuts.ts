import type { RetentionPeriods } from "@belay/store/views";
import { DAY_MS } from "../../format/times.ts";

/** For each period that a change shortens, the date in UTC before which its data goes. */
export function cutsOf(saved: RetentionPeriods, wanted: RetentionPeriods, now: number) {
  const cut = (key: keyof RetentionPeriods) => {
    const days = wanted[key];
    if (days === null || days >= (saved[key] ?? Infinity)) return undefined;
    return new Date(now - days * DAY_MS).toISOString().slice(0, 10);
  };
  return { traces: cut("traceRetentionDays"), charts: cut("rollupRetentionDays") };
}

export type Cuts = ReturnType<typeof cutsOf>;
