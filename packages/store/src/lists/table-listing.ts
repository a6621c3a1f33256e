/**
 * The planner cannot tell how far it would have to walk to fill a page, and a wrong guess reads the
 * whole range. So a list walks a short stretch, and turns to the indexes if that finds too little.
 */
import { Prisma } from "../generated/client.ts";
import type { Place } from "../queries/cursor.ts";
import { allOf, type Condition } from "./conditions.ts";
import type { Listing } from "./listing.ts";
import { orderingOf } from "./ordering.ts";
import type { Scope } from "./scope.ts";
import type { ListQuery } from "./views.ts";

/** The lengths of the first and second walks, in rows for each that is wanted. */
const [SHORT_WALK, LONG_WALK] = [10, 80];
/** A count walks if this many of its first rows match. */
const SAMPLE = { rows: 400, matches: 100 };

const TABLES = { t: Prisma.sql`"AgentTrace" t`, c: Prisma.sql`"ToolCall" c` };

export interface TableQuery {
  /** The traces are named `t`, and the calls `c`. */
  alias: keyof typeof TABLES;
  columns: Prisma.Sql;
  /** The rows that a walk passes through. */
  path: Prisma.Sql;
  /** Which of those match. */
  where: Condition;
  /** The same matches, for when they are few. */
  lookUp?: Route | undefined;
  /** The same again, if there is a quicker way than a walk to count many. */
  counting?: Route | undefined;
}

/** `from` is the table unless it is given. */
interface Route {
  from?: Prisma.Sql;
  where: Condition;
}

export function tableListing<Row extends Place>(
  scope: Scope,
  { order }: Pick<ListQuery, "order">,
  { alias, columns, path, where, lookUp, counting = { where } }: TableQuery,
): Listing<Row> {
  const { prisma } = scope;
  const { forwards, sorted, beyond, until } = orderingOf(alias, order);
  const table = TABLES[alias];

  const rowsOf = (route: Route, after?: Place, end?: Date) =>
    Prisma.sql`${route.from ?? table} WHERE ${allOf(path, route.where, beyond(after), until(end))}`;
  const first = (limit: number, rows: Prisma.Sql, ordering = forwards) =>
    prisma.$queryRaw<Row[]>`SELECT ${columns} FROM ${rows} ORDER BY ${ordering} LIMIT ${limit}`;

  /** When the row starts that is so many steps on. Undefined if the path ends before it. */
  async function endOfWalk(after: Place | undefined, steps: number) {
    const [end] = await prisma.$queryRaw<{ startedAt: Date }[]>`
      SELECT "startedAt" FROM ${table} WHERE ${allOf(path, beyond(after))}
      ORDER BY "startedAt" ${Prisma.raw(order === "oldest" ? "ASC" : "DESC")}
      LIMIT 1 OFFSET ${steps}`;
    return end?.startedAt;
  }

  async function read(after: Place | undefined, limit: number): Promise<Row[]> {
    if (!lookUp) return first(limit, rowsOf({ where }, after));
    for (const length of [SHORT_WALK, LONG_WALK]) {
      const end = await endOfWalk(after, length * limit);
      const rows = await first(limit, rowsOf({ where }, after, end));
      if (!end || rows.length === limit) return rows;
      const isOnPace = rows.length / length >= limit / LONG_WALK;
      if (!isOnPace) break;
    }
    return first(limit, rowsOf(lookUp, after), sorted);
  }

  async function matches(): Promise<Prisma.Sql> {
    const end = lookUp && (await endOfWalk(undefined, SAMPLE.rows));
    if (!end) return rowsOf({ where });
    const [sample] = await prisma.$queryRaw<{ count: number }[]>`
      SELECT count(*)::int AS count FROM ${rowsOf({ where }, undefined, end)}`;
    return rowsOf((sample?.count ?? 0) >= SAMPLE.matches ? counting : lookUp);
  }

  return { ...scope, isCalls: alias === "c", read, matches };
}
