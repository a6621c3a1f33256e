/** Pieces of a WHERE clause. A filter that was not given makes none. */
import { cleanText } from "../formats/text.ts";
import { Prisma } from "../generated/client.ts";
import { isoAt, snap, storable } from "../queries/range.ts";
import type { RangeQuery } from "../views.ts";

export type Condition = Prisma.Sql | undefined;

export function allOf(...conditions: Condition[]): Condition {
  const present = conditions.filter((condition) => condition !== undefined);
  return present.length > 0 ? Prisma.join(present, " AND ") : undefined;
}

export function given<Value, Made>(value: Value | undefined, make: (value: Value) => Made) {
  return value === undefined ? undefined : make(value);
}

export function equals(column: string, value: string | boolean | undefined): Condition {
  const stored = typeof value === "string" ? cleanText(value) : value;
  return given(stored, () => Prisma.sql`${Prisma.raw(column)} = ${stored}`);
}

export function holds(listColumn: string, item: string | undefined): Condition {
  return given(item, (text) => Prisma.sql`${cleanText(text)} = ANY(${Prisma.raw(listColumn)})`);
}

export function lasts(table: string, { minMs, maxMs }: { minMs?: number; maxMs?: number }) {
  const duration = Prisma.raw(`${table}."durationMs"`);
  return allOf(
    given(minMs, (ms) => Prisma.sql`${duration} > ${ms}::float8`),
    given(maxMs, (ms) => Prisma.sql`${duration} <= ${ms}::float8`),
  );
}

export function startsIn(table: string, range: Omit<RangeQuery, "project">): Prisma.Sql {
  const { from, to } = storable(snap(range));
  const start = Prisma.raw(`${table}."startedAt"`);
  return Prisma.sql`${start} >= ${isoAt(from)}::timestamp AND ${start} < ${isoAt(to)}::timestamp`;
}

/** A LIKE pattern that takes the word as plain text. */
export const containing = (word: string) => `%${cleanText(word).replace(/[\\%_]/g, "\\$&")}%`;
