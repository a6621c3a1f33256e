import { isRecord } from "../json.ts";

/** By its tag, because undici and node-fetch have classes of their own. */
export function isResponse(value: unknown): value is Response {
  return isRecord(value) && Reflect.get(value, Symbol.toStringTag) === "Response";
}

/** Throws a failure that came back as a value, so that the model never reads it as data. */
export function throwIfFailure(value: unknown): void {
  if (value instanceof Error || (isResponse(value) && !value.ok)) throw value;
  if (isRecord(value) && value.isError === true && Array.isArray(value.content)) {
    throw new McpToolFailure(value.content);
  }
}

class McpToolFailure extends Error {
  readonly content: unknown[];

  constructor(content: unknown[]) {
    const texts = content.map((part) => (isRecord(part) ? part.text : undefined));
    super(texts.filter((text) => typeof text === "string").join("\n"));
    this.content = content;
  }
}
