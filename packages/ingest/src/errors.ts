/** The bytes are not an OTLP trace request. The message names the cause and quotes no payload. */
export class MalformedError extends Error {
  override readonly name = "MalformedError";
}

/** A fault that costs only the span it is found in. Outside a span it fails the request. */
export class InvalidValueError extends MalformedError {}
