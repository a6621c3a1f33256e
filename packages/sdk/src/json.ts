export type JsonValue =
  string | number | boolean | null | JsonValue[] | { [key: string]: JsonValue };

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null;
}

/**
 * `JSON.stringify` for whatever a tool returns. It keeps what that would throw on or silently
 * empty: big integers, maps and sets. A cycle is marked.
 */
export function toJsonText(value: unknown): string {
  try {
    const text = JSON.stringify(value) ?? "null";
    // A replacer halves the speed, so it runs only where a map or set may have been emptied.
    if (!text.includes("{}")) return text;
  } catch {
    // A big integer or a cycle, which the replacer handles.
  }
  return JSON.stringify(value, losslessReplacer()) ?? "null";
}

/** The same text for equal values, whatever the order of their keys. */
export function toCanonicalJson(value: unknown): string {
  return JSON.stringify(JSON.parse(toJsonText(value)), (_key, field: unknown) =>
    isRecord(field) && !Array.isArray(field)
      ? Object.fromEntries(Object.entries(field).sort(([a], [b]) => (a < b ? -1 : 1)))
      : field,
  );
}

/** Whether a value would come back from JSON as it is. */
export function isPlainJson(value: unknown, depth = 0): boolean {
  if (!isRecord(value))
    return value === null || ["string", "boolean"].includes(typeof value) || Number.isFinite(value);
  const isPlain =
    Array.isArray(value) || [Object.prototype, null].includes(Object.getPrototypeOf(value));
  return (
    isPlain &&
    depth < 64 &&
    Object.values(value).every((field) => field === undefined || isPlainJson(field, depth + 1))
  );
}

function losslessReplacer() {
  const ancestors: { original: object; written: object }[] = [];
  return function (this: object, _key: string, value: unknown): unknown {
    if (typeof value === "bigint") return value.toString();
    if (!isRecord(value)) return value;
    while (ancestors.length > 0 && ancestors.at(-1)?.written !== this) ancestors.pop();
    if (ancestors.some(({ original }) => original === value)) return "[circular]";
    const written = asPlainData(value);
    ancestors.push({ original: value, written });
    return written;
  };
}

function asPlainData(value: object): object {
  if (value instanceof Set) return [...value];
  if (!(value instanceof Map)) return value;
  return [...value.keys()].some(isRecord) ? [...value] : Object.fromEntries(value);
}
