import { Prisma } from "../generated/client.ts";
import type { Place } from "../queries/cursor.ts";
import { type Condition, given } from "./conditions.ts";
import type { ListQuery } from "./views.ts";

/** The order of a list of traces, which the query names `t`, or of calls, which it names `c`. */
export function orderingOf(alias: "t" | "c", order: ListQuery["order"]) {
  const names = ["startedAt", "traceId", ...(alias === "c" ? ["spanId"] : [])];
  const keys = names.map((name) => `${alias}."${name}"`);
  const by = (terms: string[], ascending: boolean) =>
    Prisma.raw(terms.map((term) => `${term} ${ascending ? "ASC" : "DESC"}`).join());
  const start = `${alias}."startedAt"`;
  const isAscending = order === "oldest";
  return {
    forwards: by(keys, isAscending),
    backwards: by(keys, !isAscending),
    /** Forwards, but by a term that no index has, so the planner finds every match and sorts. */
    sorted: by(keys.with(0, `${start} + interval '0'`), isAscending),
    until: (end: Date | undefined): Condition =>
      given(end, (at) => {
        const comparison = Prisma.raw(`${start} ${isAscending ? "<=" : ">="}`);
        return Prisma.sql`${comparison} ${at.toISOString()}::timestamp`;
      }),
    beyond: (place: Place | undefined): Condition =>
      given(place, ({ startedAt, traceId, spanId }) => {
        const values = [
          Prisma.sql`${startedAt.toISOString()}::timestamp`,
          Prisma.sql`${traceId}::uuid`,
          ...(spanId ? [Prisma.sql`decode(${spanId}, 'hex')`] : []),
        ];
        const comparison = Prisma.raw(`(${keys.join()}) ${isAscending ? ">" : "<"}`);
        return Prisma.sql`${comparison} (${Prisma.join(values)})`;
      }),
  };
}
