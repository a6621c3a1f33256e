import type { z } from "zod";
import { HttpError } from "./http-error.ts";

const MAX_FAULTS = 10;

/** Answers 400, naming each bad parameter. `name` is for a lone value, which has no path. */
export function parseInput<Output>(schema: z.ZodType<Output>, input: unknown, name = ""): Output {
  const result = schema.safeParse(input);
  if (result.success) return result.data;
  throw new HttpError(400, describeFaults(result.error, name));
}

export function describeFaults({ issues }: z.core.$ZodError, name: string): string {
  const faults = issues
    .slice(0, MAX_FAULTS)
    .map(({ path, message }) => `"${path.join(".") || name}" ${message}`);
  return [...new Set(faults)].join("; ");
}
