/** Paging and counting, which the three lists share. */
import type { Prisma } from "../generated/client.ts";
import { cursorAfter, type Place, parseCursor } from "../queries/cursor.ts";
import { echo } from "../queries/range.ts";
import type { Scope } from "./scope.ts";
import { type ListCount, type ListPage, type ListQuery, SCAN_LIMIT_SPANS } from "./views.ts";

const DEFAULT_LIMIT = 50;
export const MAX_COUNT = 10_000;

export interface Listing<Row extends Place> extends Scope {
  /** Whether a place in it has a span id. */
  isCalls?: boolean;
  read(after: Place | undefined, limit: number): Promise<Row[]>;
  /** What follows FROM in a query for all the rows that match, in no order. */
  matches(): Promise<Prisma.Sql>;
  sieve?: Sieve<Row>;
}

/** A filter that SQL cannot apply. */
export interface Sieve<Row> {
  rowsPerRead: number;
  /** How many more spans it must read to judge the row. Asked once for each. */
  costOf(row: Row): number;
  keep(rows: Row[]): Promise<Row[]>;
}

export async function readPage<Row extends Place>(
  listing: Listing<Row>,
  query: ListQuery,
): Promise<{ rows: Row[]; page: ListPage }> {
  const { limit = DEFAULT_LIMIT } = query;
  const after =
    query.cursor === undefined ? undefined : parseCursor(query.cursor, listing.isCalls ?? false);
  const { found, stoppedAt } = await find(listing, after, limit + 1);
  const rows = found.slice(0, limit);
  const last = found.length > limit ? rows.at(-1) : stoppedAt;
  const scanStoppedAt =
    stoppedAt && found.length < limit ? stoppedAt.startedAt.toISOString() : null;
  return {
    rows,
    page: { ...echo(query), nextCursor: last ? cursorAfter(last) : null, scanStoppedAt },
  };
}

/** `total` is asked when there are too many rows to count, in case the rollups know. */
export async function countRows<Row extends Place>(
  listing: Listing<Row>,
  query: ListQuery,
  total?: () => Promise<number>,
): Promise<ListCount> {
  if (listing.sieve) {
    const { found, stoppedAt } = await find(listing, undefined, Number.POSITIVE_INFINITY);
    return { ...echo(query), count: found.length, exact: !stoppedAt };
  }
  const [row] = await listing.prisma.$queryRaw<{ count: number }[]>`
    SELECT count(*)::int AS count
    FROM (SELECT 1 FROM ${await listing.matches()} LIMIT ${MAX_COUNT + 1}) matches`;
  const count = row?.count ?? 0;
  if (count <= MAX_COUNT) return { ...echo(query), count, exact: true };
  return { ...echo(query), count: total ? await total() : MAX_COUNT, exact: total !== undefined };
}

const SERIES_KEYS = ["project", "from", "to", "agent", "environment", "release"];
const PAGE_KEYS = ["order", "limit", "cursor"];

/** Whether the query has no filter but those of every chart and `others`. */
export function filtersOnly(query: ListQuery, ...others: (keyof ListQuery)[]): boolean {
  const allowed = [...SERIES_KEYS, ...PAGE_KEYS, ...others];
  return Object.entries(query).every(
    ([key, value]) => value === undefined || allowed.includes(key),
  );
}

async function find<Row extends Place>(
  listing: Listing<Row>,
  start: Place | undefined,
  wanted: number,
): Promise<{ found: Row[]; stoppedAt?: Place }> {
  const { sieve } = listing;
  if (!sieve) return { found: await listing.read(start, wanted) };
  const found: Row[] = [];
  let [after, spent] = [start, 0];
  while (found.length < wanted) {
    const rows = await listing.read(after, sieve.rowsPerRead);
    const affordable: Row[] = [];
    for (const row of rows) {
      const cost = sieve.costOf(row);
      if (spent > 0 && cost > 0 && spent + cost > SCAN_LIMIT_SPANS) break;
      spent += cost;
      affordable.push(row);
    }
    found.push(...(await sieve.keep(affordable)));
    after = affordable.at(-1) ?? after;
    if (affordable.length < rows.length) return { found, stoppedAt: after };
    if (rows.length < sieve.rowsPerRead) break;
  }
  return { found };
}
