import type { Prisma } from "../generated/client.ts";
import { allOf, type Condition } from "./conditions.ts";

/**
 * A condition, in two forms that the same rows pass. `where` suits a walk through the list in its
 * order, which soon fills a page if the filter is common. `lookUp` is there if an index can find the
 * rows of a rare one, though in no order.
 */
export interface Filter {
  where: Prisma.Sql;
  lookUp?: Prisma.Sql | undefined;
}

type Part = Filter | Condition;

/** `hint` must hold of every row that `where` holds of. */
export const hinted = (where: Condition, hint: Condition): Filter | undefined =>
  where && { where, lookUp: hint && allOf(hint, where) };

export function allFilters(first: Filter | Prisma.Sql, ...others: Part[]): Filter;
export function allFilters(...parts: Part[]): Filter | undefined;
export function allFilters(...parts: Part[]): Filter | undefined {
  const filters = parts.flatMap((part): Filter | [] =>
    part === undefined ? [] : "where" in part ? part : { where: part },
  );
  const where = allOf(...filters.map((filter) => filter.where));
  if (!filters.some((filter) => filter.lookUp)) return where && { where };
  return where && { where, lookUp: allOf(...filters.map((one) => one.lookUp ?? one.where)) };
}
