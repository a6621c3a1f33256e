import { BadParamsError } from "../url/parse.ts";

export class NotFoundError extends Error {
  override name = "NotFoundError";
}

/** A failure that the viewer can understand and act on. */
export interface Problem {
  status: 400 | 404 | 503;
  message: string;
}

/** Throws the error again if it is none of those. */
export function explainOrThrow(error: unknown): Problem {
  if (!(error instanceof Error)) throw error;
  // The store lives outside this bundle, so its errors are known by name and not by class.
  const { name, message } = error;
  if (name === "DatabaseUnavailableError") return { status: 503, message };
  if (error instanceof NotFoundError) return { status: 404, message };
  if (error instanceof BadParamsError || name === "InvalidCursorError") {
    return { status: 400, message };
  }
  throw error;
}
