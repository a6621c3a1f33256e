import type { ZodType } from "zod";
import type { Search } from "./href.ts";

/** Search parameters as Next hands them to a page. */
export type RawSearch = Record<string, string | string[] | undefined>;

export class BadParamsError extends Error {
  override name = "BadParamsError";
}

/** The given keys alone, so that stray parameters do not follow the viewer from link to link. */
export function pickSearch(raw: RawSearch, keys: readonly string[]): Search {
  const search: Search = {};
  for (const key of keys) {
    const value = raw[key];
    if (Array.isArray(value)) throw new BadParamsError(`${key}: give it only once`);
    if (value) search[key] = value;
  }
  return search;
}

/** `subject` names a lone value, which has no key to name it in the error. */
export function parseParams<T>(schema: ZodType<T>, input: unknown, subject?: string): T {
  const result = schema.safeParse(input);
  if (result.success) return result.data;
  const causes = result.error.issues.map(
    ({ path, message }) => `${subject ?? path.join(".")}: ${message}`,
  );
  throw new BadParamsError(causes.join("; "));
}
