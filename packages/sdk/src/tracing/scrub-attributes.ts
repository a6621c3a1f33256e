import type { Attributes, AttributeValue } from "@opentelemetry/api";
import { isSecretKey, REDACTED } from "../redaction/index.ts";
import { type ContentPolicy, scrub } from "./content.ts";

/** Where other instrumentations keep prompts, arguments and results. */
const CONTENT_ATTRIBUTE = new RegExp(
  `^(?:${[
    String.raw`gen_ai\.(?:(?:input|output)\.messages|system_instructions|prompt|completion|tool\.call\.(?:arguments|result))`,
    String.raw`(?:input|output)\.value`,
    String.raw`llm\.(?:(?:input|output)_messages|prompts|prompt_template)`,
    String.raw`retrieval\.documents|embedding\.embeddings`,
    String.raw`traceloop\.entity\.(?:input|output)`,
    String.raw`ai\.(?:prompt|values?|response\.(?:text|object|reasoning|toolCalls)|toolCall\.(?:args|result))`,
    "content|message",
  ].join("|")})(?:$|\\.)`,
);

/** Makes attributes that other code wrote fit to leave the process. */
export function scrubAttributes(
  attributes: Record<string, unknown>,
  policy: ContentPolicy,
): Attributes {
  const clean: Attributes = {};
  for (const [key, value] of Object.entries(attributes)) {
    if (!isAttributeValue(value)) continue;
    if (policy.to === "nobody" && CONTENT_ATTRIBUTE.test(key)) continue;
    if (typeof value !== "boolean" && isSecretKey(key)) clean[key] = REDACTED;
    else if (typeof value === "string") clean[key] = scrub(value, key, policy);
    else if (isTextList(value)) clean[key] = value.map((text) => text && scrub(text, key, policy));
    else clean[key] = value;
  }
  return clean;
}

function isAttributeValue(value: unknown): value is AttributeValue {
  const isScalar = (item: unknown) => ["string", "number", "boolean"].includes(typeof item);
  if (!Array.isArray(value)) return isScalar(value);
  const present = value.filter((item) => item !== null && item !== undefined);
  return present.every((item) => isScalar(item) && typeof item === typeof present[0]);
}

function isTextList(value: AttributeValue): value is (string | null | undefined)[] {
  return Array.isArray(value) && value.some((item) => typeof item === "string");
}
