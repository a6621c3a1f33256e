import type { ContentSource, Slot } from "../dialects/dialect.ts";
import { DIALECTS } from "../dialects/index.ts";
import { unflatten } from "./unflatten.ts";

export interface Found {
  value: unknown;
  /** The span's attributes that hold it. */
  keys: string[];
}

/** Each value that may be the span's content of this kind, in any dialect, the best first. */
export function* findContent(span: ContentSource, slot: Slot): Generator<Found> {
  const { attributes } = span;
  for (const dialect of DIALECTS) {
    for (const key of dialect.contentKeys?.[slot] ?? []) {
      if (key.endsWith(".")) {
        const keys = [...attributes.keys()].filter((other) => other.startsWith(key));
        const entries = keys.map((full) => [full.slice(key.length), attributes.get(full)] as const);
        if (keys.length > 0) yield { value: unflatten(entries), keys };
      } else if (attributes.has(key)) yield { value: attributes.get(key), keys: [key] };
    }
    for (const value of dialect.eventContent?.(span, slot) ?? []) {
      if (value !== undefined) yield { value, keys: [] };
    }
  }
}
