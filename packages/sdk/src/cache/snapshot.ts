import { describeError } from "../classify/describe-error.ts";
import { isRecord, toCanonicalJson } from "../json.ts";

/** The only key of an object that stands for a value which JSON lacks. */
const TAG = "$belay";

/** A value would not come back from a store as it went in. */
export class NotPlainDataError extends TypeError {}

/** Text that later changes to the data do not reach, and that every store gives back alike. */
export function toSnapshot(data: unknown): string {
  try {
    return serialise(data, refuse);
  } catch (error) {
    throw error instanceof NotPlainDataError ? error : new NotPlainDataError(describeError(error));
  }
}

export function fromSnapshot(text: string): unknown {
  const parsed: unknown = text.includes(TAG) ? JSON.parse(text, revive) : JSON.parse(text);
  return Array.isArray(parsed) ? parsed[0] : undefined;
}

/** The same text for equal values only. It is never read back, so a class's `toJSON` will do. */
export function toKey(value: unknown): string {
  const text = serialise(value, (instance, json) => (json === instance ? refuse(instance) : json));
  return toCanonicalJson(JSON.parse(text));
}

function serialise(
  root: unknown,
  onInstance: (instance: object, json: unknown) => unknown,
): string {
  return JSON.stringify([root], function (this: Record<string, unknown>, key, json: unknown) {
    const value = this[key];
    if (value === undefined) return Array.isArray(this) ? tagged("undefined", null) : undefined;
    if (typeof value === "bigint") return tagged("bigint", String(value));
    if (typeof value === "number" && !Number.isFinite(value)) return tagged("number", `${value}`);
    if (typeof value === "function") return refuse(value);
    if (!isRecord(value) || Array.isArray(value)) return value;
    if (isPlain(value)) return TAG in value ? tagged("object", Object.entries(value)) : value;
    if (value instanceof Date) return tagged("date", json);
    if (value instanceof Map) return tagged("map", [...value]);
    if (value instanceof Set) return tagged("set", [...value]);
    return onInstance(value, json);
  });
}

function revive(_key: string, value: unknown): unknown {
  if (!isRecord(value) || !Array.isArray(value[TAG])) return value;
  const [kind, content] = value[TAG];
  if (kind === "bigint") return BigInt(content);
  if (kind === "number") return Number(content);
  if (kind === "object") return Object.fromEntries(content);
  if (kind === "date") return new Date(content ?? Number.NaN);
  if (kind === "map") return new Map(content);
  return kind === "set" ? new Set(content) : undefined;
}

function tagged(kind: string, content: unknown): object {
  return { [TAG]: [kind, content] };
}

/** By the depth of its prototypes, which also holds for an object from another realm. */
function isPlain(value: object): boolean {
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === null || Object.getPrototypeOf(prototype) === null;
}

function refuse(value: object): never {
  throw new NotPlainDataError(`an instance of ${value.constructor?.name} is not plain data`);
}
