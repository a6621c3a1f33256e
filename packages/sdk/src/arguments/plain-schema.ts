import type { StandardSchemaV1 } from "@standard-schema/spec";

/** A Standard Schema from a function, for the SDK's own tools: the core has no schema library. */
export function plainSchema<Raw, Value>(
  validate: (value: unknown) => StandardSchemaV1.Result<Value>,
): StandardSchemaV1<Raw, Value> {
  return { "~standard": { version: 1, vendor: "belay", validate } };
}
