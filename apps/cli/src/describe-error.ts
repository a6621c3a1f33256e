import { inspect } from "node:util";

const BUGS = [TypeError, RangeError, ReferenceError, SyntaxError];

/** One line for a failure that a user can act on, and the whole stack for a bug. */
export function describeError(error: unknown): string {
  const expected = error instanceof Error && !BUGS.some((bug) => error instanceof bug);
  return expected ? error.message : inspect(error);
}
