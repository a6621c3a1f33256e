/**
 * A response schema is held to its view from both sides: `satisfies` fails if the schema lacks a
 * field, and the route's handler fails if the view does.
 */
import { z } from "zod";

export const count = z.int();
export const instant = z.iso.datetime();
export const textOrNull = z.string().nullable();
export const echoedRange = z.object({ from: instant.nullable(), to: instant.nullable() });
export const nextCursor = textOrNull.describe("The cursor of the next page. Null on the last.");

export function formatVersion<const Known extends number>(known: Known) {
  return z.literal(known, {
    error: ({ input }) =>
      typeof input === "number" && input > known
        ? `is ${input}, and this Belay reads version ${known}. Upgrade the server`
        : `must be ${known}`,
  });
}
