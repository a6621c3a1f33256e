import type { z } from "zod";
import { HttpError } from "./http-error.ts";

/** Answers 400, naming each bad parameter. `name` is for a lone value, which has no path. */
export function parseInput<Output>(schema: z.ZodType<Output>, input: unknown, name = ""): Output {
  const result = schema.safeParse(input);
  if (result.success) return result.data;
  const faults = result.error.issues.map(
    ({ path, message }) => `"${path.join(".") || name}" ${message}`,
  );
  throw new HttpError(400, [...new Set(faults)].join("; "));
}
