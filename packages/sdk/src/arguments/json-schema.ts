import type { StandardJSONSchemaV1, StandardSchemaV1 } from "@standard-schema/spec";

export type JsonSchema = Record<string, unknown>;

/** Undefined where the library has no Standard JSON Schema, or cannot express this schema in it. */
export function jsonSchemaOf(schema: StandardSchemaV1 | undefined): JsonSchema | undefined {
  const standard: Partial<StandardJSONSchemaV1.Props> | undefined = schema?.["~standard"];
  try {
    return standard?.jsonSchema?.input({
      target: "draft-2020-12",
      // Zod would otherwise refuse a whole schema for one date in it.
      libraryOptions: { unrepresentable: "any" },
    });
  } catch {
    return undefined;
  }
}
