import { type ImportReport, MAX_COUNTED_TRACES } from "@belay/ingest";
import { formatCountOf } from "@belay/insights/numbers";
import type { Destination } from "./destination.ts";

export function describeFigures({ stored, duplicates, refused, unread, traces }: ImportReport) {
  const figures = [`${formatCountOf(stored, "span")} stored`];
  if (duplicates > 0) figures.push(`${duplicates.toLocaleString("en")} already there`);
  if (refused > 0) figures.push(`${refused.toLocaleString("en")} refused`);
  if (unread > 0) figures.push(`${formatCountOf(unread, "part")} not read`);
  const orMore = traces === MAX_COUNTED_TRACES ? " or more" : "";
  return `${figures.join(", ")} (${formatCountOf(traces, "trace")}${orMore})`;
}

/** A page that shows the traces however old they are, or nothing if there are none. */
export function linkTo({ traceId, from, to }: ImportReport, { url, project }: Destination) {
  if (traceId) return `${url}/traces/${traceId}?project=${project}`;
  return from && `${url}/traces?project=${project}&from=${from}&to=${to}`;
}

export function describeBytes(bytes: number): string {
  const unit = bytes < 1e6 ? "kB" : "MB";
  return `${Math.ceil(bytes / (unit === "kB" ? 1e3 : 1e6)).toLocaleString("en")} ${unit}`;
}
