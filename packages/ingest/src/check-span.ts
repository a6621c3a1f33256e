import type { Span } from "./protobuf/read-span.ts";

const NS_PER_MS = 1_000_000n;
/** Seconds, milliseconds or microseconds mistaken for nanoseconds all land in 1970. */
export const [EARLIEST_YEAR, LATEST_YEAR] = [2000, 2199];
const EARLIEST_NS = BigInt(Date.UTC(EARLIEST_YEAR, 0)) * NS_PER_MS;
const LATEST_NS = BigInt(Date.UTC(LATEST_YEAR + 1, 0)) * NS_PER_MS;
/** A number holds a duration in nanoseconds exactly up to 104 days. */
export const LONGEST_DAYS = 100;
const LONGEST_NS = BigInt(LONGEST_DAYS * 86_400_000) * NS_PER_MS;

export const ZERO_SPAN_ID = "0".repeat(16);
const ZERO_TRACE_ID = "0".repeat(32);

/** Why the span cannot be stored, if it cannot. */
export function findFault(span: Span): string | undefined {
  if (span.traceId.length !== ZERO_TRACE_ID.length) return "the trace id is not 16 bytes long";
  if (span.traceId === ZERO_TRACE_ID) return "the trace id is all zeros";
  if (span.spanId.length !== ZERO_SPAN_ID.length) return "the span id is not 8 bytes long";
  if (span.spanId === ZERO_SPAN_ID) return "the span id is all zeros";
  if (span.parentSpanId !== "" && span.parentSpanId.length !== ZERO_SPAN_ID.length) {
    return "the parent span id is not 8 bytes long";
  }
  if (span.startNs === 0n) return "the start time is missing";
  if (span.startNs < EARLIEST_NS || span.startNs >= LATEST_NS) {
    return "the start time is not between the years 2000 and 2200 (it must be in nanoseconds)";
  }
  if (span.endNs - span.startNs > LONGEST_NS) {
    return `the end time is more than ${LONGEST_DAYS} days after the start`;
  }
  return undefined;
}
