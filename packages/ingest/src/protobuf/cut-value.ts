import { redactText } from "@belay/sdk/redaction";
import { INPUT_LIMITS, inDigits } from "../limits.ts";

/** A secret that the cut goes through may no longer look like one, so this much more is dropped. */
const MARGIN_BYTES = 4096;

/** The redacted start of a value that is too long, and a mark that says so. */
export function cutValue(value: Uint8Array, encoding: "utf8" | "latin1"): Uint8Array {
  const { valueBytes } = INPUT_LIMITS;
  const start = Buffer.from(value.buffer, value.byteOffset, valueBytes).toString(encoding);
  const redacted = Buffer.from(redactText(start), encoding);
  const kept = redacted.toString(encoding, 0, Math.min(redacted.length, valueBytes) - MARGIN_BYTES);
  return Buffer.from(`${kept} [cut by Belay from ${inDigits(value.length)} bytes]`, encoding);
}
