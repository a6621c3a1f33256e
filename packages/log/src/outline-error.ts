interface ErrorOutline {
  type: string;
  code?: string;
  stack?: string[];
  cause?: ErrorOutline;
}

const MAX_CAUSES = 5;
/** Codes of Node, PostgreSQL and Prisma. Anything else in that field may be text from outside. */
const CODE = /^[A-Z0-9_]{1,48}$/;

/**
 * What kind of error it is and where it arose. The message and all other fields are left out:
 * databases quote rows and parameters in them, parsers their input, and clients their URLs.
 */
export function outlineError(error: unknown, causesLeft = MAX_CAUSES): ErrorOutline {
  if (typeof error !== "object" || error === null) return { type: typeof error };
  const field = (name: string): unknown => Reflect.get(error, name);
  const code = field("originalCode") ?? field("code");
  // Prisma keeps the driver's error under meta.driverAdapterError.cause.
  const cause: unknown = Object(field("meta")).driverAdapterError?.cause ?? field("cause");
  return {
    type: error instanceof Error ? error.name : "object",
    code: typeof code === "string" && CODE.test(code) ? code : undefined,
    stack: error instanceof Error ? framesOf(error) : undefined,
    cause: cause && causesLeft > 0 ? outlineError(cause, causesLeft - 1) : undefined,
  };
}

/** A message can hold lines that look like frames, so only what follows it is read. */
function framesOf({ stack = "", message }: Error): string[] {
  const start = stack.indexOf(message);
  if (start < 0) return [];
  return stack.slice(start + message.length).match(/(?<=^ {4}at ).*/gm) ?? [];
}
