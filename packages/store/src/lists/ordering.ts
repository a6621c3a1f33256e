import { Prisma } from "../generated/client.ts";
import type { Place } from "../queries/cursor.ts";
import { type Condition, given } from "./conditions.ts";
import type { ListQuery } from "./views.ts";

/** The order of a list of traces, which the query names `t`, or of calls, which it names `c`. */
export function orderingOf(alias: "t" | "c", order: ListQuery["order"]) {
  const names = ["startedAt", "traceId", ...(alias === "c" ? ["spanId"] : [])];
  const keys = names.map((name) => `${alias}."${name}"`);
  const sorted = (ascending: boolean) =>
    Prisma.raw(keys.map((key) => `${key} ${ascending ? "ASC" : "DESC"}`).join());
  const isAscending = order === "oldest";
  return {
    forwards: sorted(isAscending),
    backwards: sorted(!isAscending),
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
