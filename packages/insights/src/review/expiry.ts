import { iso, type Periods } from "./periods.ts";

/** The UTC midnights before which retention has deleted traces, and sums. */
export interface Expiry {
  tracesFromMs: number;
  sumsFromMs: number;
}

export const NO_EXPIRY: Expiry = { tracesFromMs: -Infinity, sumsFromMs: -Infinity };

const dateOf = (ms: number) => `${iso(ms).split("T")[0]} (UTC)`;

/** What the reader must know before trusting the review. Nothing if both periods are whole. */
export function caveatOf({ tracesFromMs, sumsFromMs }: Expiry, { before, after }: Periods) {
  if (before.from < sumsFromMs) {
    return `Traces before ${dateOf(tracesFromMs)} and figures before ${dateOf(sumsFromMs)} have expired, so this review is incomplete.`;
  }
  if (before.from >= tracesFromMs) return undefined;
  const lacking = after.from < tracesFromMs ? ", and availability and errors cannot be told" : "";
  return `Traces before ${dateOf(tracesFromMs)} have expired. The figures are whole, but a change may go unconfirmed${lacking}.`;
}
