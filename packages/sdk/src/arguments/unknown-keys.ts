import { isRecord } from "../json.ts";
import { nearest } from "../text.ts";
import type { JsonSchema } from "./json-schema.ts";

export interface UnknownKey {
  /** Of the object that holds it. */
  path: PropertyKey[];
  key: string;
  message: string;
}

const MAX_DEPTH = 32;
const MAX_LISTED_KEYS = 30;

/**
 * Finds the keys that a schema does not know. Most libraries strip these in silence, which turns
 * a misspelt filter into no filter.
 */
export function findUnknownKeys(root: JsonSchema, input: unknown): UnknownKey[] {
  const found: UnknownKey[] = [];

  function visit(schemas: unknown[], value: unknown, path: PropertyKey[]): void {
    if (!isRecord(value) || path.length > MAX_DEPTH) return;
    const shapes = alternatives(root, schemas);
    if (Array.isArray(value)) {
      value.forEach((item, index) => {
        const itemSchemas = shapes.map(
          ({ prefixItems, items }) => (Array.isArray(prefixItems) && prefixItems[index]) || items,
        );
        visit(itemSchemas, item, [...path, index]);
      });
      return;
    }

    const objects = shapes.filter((shape) => mayDescribe(shape, value));
    const fields = objects.flatMap(({ properties }) => (isRecord(properties) ? [properties] : []));
    const isOpen = fields.length === 0 || objects.some(takesAnyKey);
    for (const [key, field] of Object.entries(value)) {
      const declared = fields.filter((properties) => Object.hasOwn(properties, key));
      if (declared.length > 0) {
        visit(
          declared.map((properties) => properties[key]),
          field,
          [...path, key],
        );
      } else if (isOpen) {
        visit(
          objects.map((shape) => shape.additionalProperties),
          field,
          [...path, key],
        );
      } else {
        found.push({ path, key, message: explain(key, [...new Set(fields.flatMap(Object.keys))]) });
      }
    }
  }

  visit([root], input, []);
  return found;
}

/** Every schema that a value may be read by, with references and unions unfolded. */
function alternatives(
  root: JsonSchema,
  schemas: unknown[],
  seen = new Set<unknown>(),
): JsonSchema[] {
  return schemas.flatMap((schema) => {
    if (!isRecord(schema) || seen.has(schema)) return [];
    seen.add(schema);
    const referred = typeof schema.$ref === "string" ? resolve(root, schema.$ref) : undefined;
    const members = [referred, schema.anyOf, schema.oneOf, schema.allOf].flat();
    return [schema, ...alternatives(root, members, seen)];
  });
}

function resolve(root: JsonSchema, pointer: string): unknown {
  const steps = pointer.split("/").slice(1);
  return steps.reduce<unknown>((node, step) => (isRecord(node) ? node[step] : undefined), root);
}

/** False for the member of a tagged union whose tag the value does not carry. */
function mayDescribe({ properties }: JsonSchema, value: Record<string, unknown>): boolean {
  return Object.entries(isRecord(properties) ? properties : {}).every(
    ([key, field]) =>
      !isRecord(field) || !("const" in field && key in value) || field.const === value[key],
  );
}

function takesAnyKey(shape: JsonSchema): boolean {
  const isBareObject =
    shape.type === "object" && !shape.properties && shape.additionalProperties !== false;
  return isBareObject || Boolean(shape.additionalProperties) || "patternProperties" in shape;
}

function explain(key: string, known: string[]): string {
  const meant = nearest(key, known);
  if (meant) return `Unknown field. Did you mean "${meant}"?`;
  if (known.length === 0) return "Unknown field. There are no fields here, so remove it.";
  return `Unknown field. Remove it, or use one of: ${known.slice(0, MAX_LISTED_KEYS).join(", ")}.`;
}
