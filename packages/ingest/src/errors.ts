/** The bytes are not an OTLP trace request. The message names the cause and quotes no payload. */
export class MalformedError extends Error {
  override readonly name = "MalformedError";
}

/** The request may be sound, but it is past a limit. */
export class TooLargeError extends MalformedError {}

/** A fault that costs only the span it is found in. Outside a span it fails the request. */
export class InvalidValueError extends MalformedError {
  constructor(message: string) {
    // One request may hold a great many, and a stack trace is most of what each would cost.
    const { stackTraceLimit } = Error;
    Error.stackTraceLimit = 0;
    super(message);
    Error.stackTraceLimit = stackTraceLimit;
  }
}
