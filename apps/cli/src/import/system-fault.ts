import { getSystemErrorMap } from "node:util";

/** The system's own words, such as "permission denied". Any other error is thrown again. */
export function systemFault(error: unknown): string {
  const errno = error instanceof Error && "errno" in error ? Number(error.errno) : 0;
  const [, fault] = getSystemErrorMap().get(errno) ?? [];
  if (fault === undefined) throw error;
  return fault;
}
