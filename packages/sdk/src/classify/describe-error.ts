import { isRecord } from "../json.ts";

const MAX_CAUSES = 4;

/** An error's message followed by those of its causes, where fetch hides the real reason. */
export function describeError(error: unknown): string {
  try {
    return describeWithCauses(error);
  } catch {
    return "An error that could not be read.";
  }
}

function describeWithCauses(error: unknown): string {
  let description = messageOf(error);
  let cause = isRecord(error) ? error.cause : undefined;
  for (let depth = 0; cause && depth < MAX_CAUSES; depth++) {
    const message = messageOf(cause);
    if (!description.includes(message)) description += `: ${message}`;
    cause = isRecord(cause) ? cause.cause : undefined;
  }
  return description;
}

/** A name for the kind of an error, with few distinct values. */
export function errorType(error: unknown): string {
  if (!isRecord(error)) return "_OTHER";
  try {
    const { name } = error;
    const type: unknown = name && name !== "Error" ? name : error.constructor?.name;
    return typeof type === "string" && type ? type : "_OTHER";
  } catch {
    return "_OTHER";
  }
}

function messageOf(error: unknown): string {
  if (!isRecord(error)) return String(error);
  if (typeof error.message === "string" && error.message) return error.message;
  if (typeof error.status === "number") {
    return `HTTP ${error.status} ${error.statusText ?? ""}`.trimEnd();
  }
  return typeof error.code === "string" ? error.code : errorType(error);
}
