import { BadParamsError } from "../url/parse.ts";

/** A failure that the viewer can understand and act on. */
export interface Problem {
  status: 400 | 503;
  title: string;
  message: string;
}

/** Throws the error again if it is none of those. */
export function explainOrThrow(error: unknown): Problem {
  // The store lives outside this bundle, so its errors are known by name and not by class.
  const name = error instanceof Error ? error.name : undefined;
  if (name === "DatabaseUnavailableError") {
    return {
      status: 503,
      title: "The database is unavailable",
      message: "Belay cannot reach its database at the moment. The server's log has the cause.",
    };
  }
  if (
    error instanceof BadParamsError ||
    (error instanceof Error && name === "InvalidCursorError")
  ) {
    return { status: 400, title: "This link is not valid", message: error.message };
  }
  throw error;
}
