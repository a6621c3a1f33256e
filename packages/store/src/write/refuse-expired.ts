import type { IncomingSpan, Refusal } from "@belay/ingest";
import { midnightOf } from "../rollups/tiers.ts";
import { type Parcel, packParcel } from "./parcel.ts";

/** What is left of a parcel without its spans from before `firstDay`, if anything is. */
export function refuseExpired(
  parcel: Parcel,
  firstDay: number,
): { rest: Parcel | undefined; refusals: Refusal[] } {
  const from = midnightOf(firstDay);
  const fromUs = from.getTime() * 1000;
  const isKept = (span: IncomingSpan) => span.fact.startUs >= fromUs;
  if (parcel.spans.every(isKept)) return { rest: parcel, refusals: [] };

  const kept = parcel.spans.filter(isKept);
  const [date] = from.toISOString().split("T");
  const reason = `the span started before ${date} (UTC), and the project's retention has expired those days`;
  return {
    rest: kept.length > 0 ? packParcel(parcel, kept) : undefined,
    refusals: [{ reason, spans: parcel.spans.length - kept.length }],
  };
}
