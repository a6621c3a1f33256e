/**
 * A session is listed by its first trace in the range, so later ones do not move it between pages.
 * Its traces may be on different machines, so no statement here joins one of them to another.
 */
import { Prisma } from "../generated/client.ts";
import type { Place } from "../queries/cursor.ts";
import { int4, text } from "../sql/column-types.ts";
import { firstOfEach } from "../sql/first-of-each.ts";
import { allOf, given, startsIn } from "./conditions.ts";
import type { Listing } from "./listing.ts";
import { orderingOf } from "./ordering.ts";
import type { Scope } from "./scope.ts";
import type { ListQuery, SessionSummary } from "./views.ts";

export type Head = Pick<SessionSummary, "sessionId" | "agent" | "userId" | "request">;
/** Under a filter, `spanCount` is that of the traces that match it. */
export type SessionRow = Place & Head & { spanCount?: number };

export interface SessionFilter {
  /** Of a trace. */
  where: Prisma.Sql;
  /** The traces of sessions that pass it, newest first. */
  traces: Listing<Place & { sessionId: string }>;
}

/** Among `sessions` are all that match and are listed up to `end`. */
interface Stretch {
  sessions: { sessionId: string }[];
  end?: Place | undefined;
  isLast?: boolean;
}

/** How many matching traces are read, in turn, for each session that is wanted. */
const MATCHES_PER_SESSION = [1.5, 6, 24];
const MAX_STRETCH = 20_000;
const OLDEST_FIRST = Prisma.sql`"startedAt", "traceId"`;

export const inSessions = (rows: { sessionId: string }[]) =>
  Prisma.sql`t."sessionId" = ANY(${rows.map((row) => row.sessionId)}::text[])`;

export class SessionHeads {
  readonly #scope: Scope;
  readonly #inRange: Prisma.Sql;
  readonly #order: ReturnType<typeof orderingOf>;
  readonly #filter: SessionFilter | undefined;
  readonly #isNewestFirst: boolean;

  /** With a `filter` on traces, only the sessions in which one matches. */
  constructor(scope: Scope, query: ListQuery, filter: SessionFilter | undefined) {
    this.#scope = scope;
    this.#inRange = Prisma.sql`t."projectId" = ${scope.projectId} AND ${startsIn("t", query)}`;
    this.#order = orderingOf("t", query.order);
    this.#filter = filter;
    this.#isNewestFirst = query.order !== "oldest";
  }

  async read(start: Place | undefined, limit: number): Promise<SessionRow[]> {
    const heads: SessionRow[] = [];
    let after = start;
    let matchCounts: number[] = [];
    for (let stretch = 1; heads.length < limit; stretch++) {
      const { sessions, end, isLast } =
        (await given(matchCounts.shift(), (size) => this.#sessionsOfMatches(after, size))) ??
        (await this.#sessionsInStretch(after, Math.min(limit * 2 ** (stretch + 1), MAX_STRETCH)));
      heads.push(...(await this.#headsOf(sessions, limit - heads.length, after, end)));
      if (isLast) break;
      after = end;
      // A rare filter names its sessions, where a walk might read the whole range.
      if (stretch === 1 && heads.length < limit / 2) {
        matchCounts = MATCHES_PER_SESSION.map((share) => Math.ceil(share * limit));
      }
    }
    return heads;
  }

  /**
   * No session starts later than its trace that matches, so the newest matches name all the sessions
   * back to the oldest of them. Undefined if that gets the list no further.
   */
  async #sessionsOfMatches(after: Place | undefined, size: number): Promise<Stretch | undefined> {
    const traces = await this.#filter?.traces.read(undefined, size);
    if (!traces) return undefined;
    const end = traces[size - 1];
    if (!end) return { sessions: traces, isLast: true };
    const isFurther = this.#isNewestFirst && (!after || end.startedAt < after.startedAt);
    return isFurther ? { sessions: traces, end } : undefined;
  }

  /** Of the next `size` traces, the last of each session. So the last row ends the stretch. */
  async #sessionsInStretch(after: Place | undefined, size: number): Promise<Stretch> {
    const { forwards, backwards, beyond } = this.#order;
    const sessions = await this.#scope.prisma.$queryRaw<(Place & { sessionId: string })[]>`
      SELECT * FROM (
        SELECT DISTINCT ON ("sessionId") * FROM (
          SELECT "sessionId", "startedAt", "traceId" FROM "AgentTrace" t
          WHERE "sessionId" IS NOT NULL AND ${allOf(this.#inRange, beyond(after))}
          ORDER BY ${forwards} LIMIT ${size}) t
        ORDER BY "sessionId", ${backwards}) t
      ORDER BY ${forwards}`;
    return { sessions, end: sessions.at(-1), isLast: sessions.length === 0 };
  }

  /** Those that come after `after`, and no later than `end`. */
  async #headsOf(sessions: { sessionId: string }[], limit: number, after?: Place, end?: Place) {
    if (sessions.length === 0) return [];
    const sizes = this.#filter && (await this.#matching(sessions, this.#filter.where));
    if (sizes?.length === 0) return [];
    const { forwards, beyond } = this.#order;
    const inStretch = allOf(
      Prisma.sql`true`,
      beyond(after),
      given(beyond(end), (isLater) => Prisma.sql`NOT ${isLater}`),
    );
    // With plain equality, the planner may walk all traces by time until it meets the session.
    const firsts = firstOfEach({
      columns: { sessionId: text, quota: int4 },
      probes: (sizes ?? sessions).map(({ sessionId }) => ({ sessionId, quota: 1 })),
      rows: Prisma.sql`
        SELECT "startedAt", "traceId", agent, "userId", request FROM "AgentTrace" t
        WHERE ${this.#inRange} AND "sessionId" BETWEEN p."sessionId" AND p."sessionId"
        ORDER BY "sessionId", ${OLDEST_FIRST} LIMIT 1`,
      order: OLDEST_FIRST,
    });
    const heads = await this.#scope.prisma.$queryRaw<SessionRow[]>`
      SELECT "startedAt", "traceId", "sessionId", agent, "userId", request FROM (${firsts}) t
      WHERE ${inStretch} ORDER BY ${forwards} LIMIT ${limit}`;
    const spans = new Map(sizes?.map(({ sessionId, spanCount }) => [sessionId, spanCount]));
    return heads.map((head) => ({ ...head, spanCount: spans.get(head.sessionId) }));
  }

  #matching(sessions: { sessionId: string }[], filter: Prisma.Sql) {
    return this.#scope.prisma.$queryRaw<{ sessionId: string; spanCount: number }[]>`
      SELECT "sessionId", sum("spanCount")::float8 AS "spanCount" FROM "AgentTrace" t
      WHERE ${inSessions(sessions)} AND ${filter} GROUP BY 1`;
  }
}
