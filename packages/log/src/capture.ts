import { log } from "./log.ts";

/**
 * Sends to the log what Node and libraries would print on stderr by themselves. Their text may
 * quote a request, so a line keeps only the error that was printed, or the place that printed.
 */
export function captureProcessOutput(): void {
  for (const level of ["warn", "error"] as const) {
    console[level] = (...printed: unknown[]) => {
      const error = printed.find((value) => value instanceof Error) ?? new Error();
      log[level](`A library printed ${level === "warn" ? "a warning" : "an error"}.`, { error });
    };
  }
  // A full disk, or a reader of the log that has gone, must not end the server.
  process.stderr.on("error", () => {});
  process.on("uncaughtException", (error) => {
    // Like Node's own handling, this gives way to any other listener.
    if (process.listenerCount("uncaughtException") > 1) return;
    log.fatal("Belay failed unexpectedly, and ends.", { error });
    process.exit(1);
  });
}
