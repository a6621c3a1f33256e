import { InvalidValueError } from "./errors.ts";

/** The limit of protobuf's own parsers, so any of them can read what is stored. */
const MAX_MESSAGE_DEPTH = 100;

/** An invalid span can be two bytes long, so the size of a request is no bound on their number. */
export const MAX_REFUSED_SPANS = 100_000;

export function checkDepth(depth: number): void {
  if (depth > MAX_MESSAGE_DEPTH) {
    throw new InvalidValueError(
      `an attribute is nested more than ${MAX_MESSAGE_DEPTH} messages deep`,
    );
  }
}
