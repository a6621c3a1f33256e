import type { StandardSchemaV1 } from "@standard-schema/spec";
import type { ToolDefinition } from "../tool/definition.ts";
import type { Problem } from "../tool/result.ts";
import { fieldPath } from "./field-path.ts";
import { jsonSchemaOf } from "./json-schema.ts";
import { parseArgumentText } from "./parse-text.ts";
import { findUnknownKeys, type UnknownKey } from "./unknown-keys.ts";

export type Checked =
  { given: unknown; input: unknown; problems?: never } | { problems: Problem[] };

/** How a tool checks a value from code, and text from a model. Only text can have unknown keys. */
export function argumentChecks({
  input: schema,
  parameters = jsonSchemaOf(schema),
}: ToolDefinition) {
  function check(value: unknown, unknownKeys: UnknownKey[]): Checked | Promise<Checked> {
    const result = schema ? schema["~standard"].validate(value) : { value };
    return result instanceof Promise
      ? result.then((settled) => toChecked(value, settled, unknownKeys))
      : toChecked(value, result, unknownKeys);
  }

  function checkText(text: unknown): Checked | Promise<Checked> {
    // Some clients hand over arguments that they have already parsed, or none at all.
    const parsed = typeof text === "string" ? parseArgumentText(text) : { value: text ?? {} };
    if (parsed.problem) return { problems: [parsed.problem] };
    return check(parsed.value, parameters ? findUnknownKeys(parameters, parsed.value) : []);
  }

  return { parameters, checkText, checkValue: (value: unknown) => check(value, []) };
}

function toChecked(
  given: unknown,
  result: StandardSchemaV1.Result<unknown>,
  unknownKeys: UnknownKey[],
): Checked {
  if (!result.issues && unknownKeys.length === 0) return { given, input: result.value };
  const unknown = unknownKeys.map(({ path, key, message }) => ({
    field: fieldPath([...path, key]),
    message,
  }));
  const issues = (result.issues ?? []).map(({ path = [], message }) => ({
    field: fieldPath(path.map((step) => (typeof step === "object" ? step.key : step))),
    message,
  }));
  // A strict schema reports an unknown key too, at the key or at the object around it.
  const repeats = ({ field, message }: Problem) =>
    unknownKeys.some(
      ({ path, key }) =>
        field === fieldPath([...path, key]) ||
        (field === fieldPath(path) && message.includes(`"${key}"`)),
    );
  return { problems: [...unknown, ...issues.filter((issue) => !repeats(issue))] };
}
