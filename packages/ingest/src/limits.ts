import { InvalidValueError } from "./errors.ts";

const MIB = 2 ** 20;

/** Size alone bounds little: two bytes of protobuf or JSON can become a hundred in memory. */
export const INPUT_LIMITS = {
  /** The limit of protobuf's own parsers, so any of them can read what is stored. */
  messageDepth: 100,
  spansPerRequest: 100_000,
  spansPerPart: 2_000_000,
  /** Events and links of all the spans in a request or a part of a file. */
  events: 1_000_000,
  /** In one span, and in all that a request wraps around its spans. */
  fields: 500_000,
  /** Of a resource or a scope, which is stored again with each of its traces. */
  originBytes: 128 * 1024,
  /** All those copies together, in one request. */
  repeatedOriginBytes: 256 * MIB,
  valueBytes: 8 * MIB,
  /** V8 hashes very long strings by their length alone, so a map of such keys is quadratic. */
  keyBytes: 1024,
  /** Labels become index keys, which PostgreSQL limits in size. */
  labelChars: 200,
  errorChars: 500,
  /** Tags of a run, and serving or skipped strategies of a call. */
  listedLabels: 50,
  /** In a request or a part of a file. */
  jsonValues: 4_000_000,
  /** In an attribute that holds JSON. */
  embeddedJsonValues: 500_000,
  /** For one reason, in a request or a part of a file. */
  refusedSpans: 100_000,
  /** The most of a file that is held at once: one line, one protobuf message or one resource. */
  partBytes: 128 * MIB,
  /** Parts of a file, one after another, that hold no valid span. */
  barrenParts: 50_000,
  /** How far a gzipped file may expand, once it is past `partBytes`. */
  gzipRatio: 200,
} as const;

export const inDigits = (count: number) => count.toLocaleString("en");

export function checkDepth(depth: number): void {
  if (depth > INPUT_LIMITS.messageDepth) {
    throw new InvalidValueError(
      `an attribute is nested more than ${INPUT_LIMITS.messageDepth} messages deep`,
    );
  }
}
