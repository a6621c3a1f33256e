/**
 * A session is listed by its first trace in the range, so later ones do not move it between pages.
 * Its traces may be on different machines, so no statement here joins one of them to another.
 */
import { Prisma } from "../generated/client.ts";
import type { Place } from "../queries/cursor.ts";
import { int4, text } from "../sql/column-types.ts";
import { firstOfEach } from "../sql/first-of-each.ts";
import { allOf, given, startsIn } from "./conditions.ts";
import { orderingOf } from "./ordering.ts";
import type { Scope } from "./scope.ts";
import type { ListQuery, SessionSummary } from "./views.ts";

export type Head = Pick<SessionSummary, "sessionId" | "agent" | "userId" | "request">;
/** Under a filter, `spanCount` is that of the traces that match it. */
export type SessionRow = Place & Head & { spanCount?: number };

const MAX_NAMED_TRACES = 1000;
const MAX_STRETCH = 20_000;
const OLDEST_FIRST = Prisma.sql`"startedAt", "traceId"`;

export const inSessions = (rows: { sessionId: string }[]) =>
  Prisma.sql`t."sessionId" = ANY(${rows.map((row) => row.sessionId)}::text[])`;

export class SessionHeads {
  readonly #scope: Scope;
  readonly #inRange: Prisma.Sql;
  readonly #order: ReturnType<typeof orderingOf>;
  readonly #filter: Prisma.Sql | undefined;

  /** With a `filter` on traces, only the sessions in which one matches. */
  constructor(scope: Scope, query: ListQuery, filter: Prisma.Sql | undefined) {
    this.#scope = scope;
    this.#inRange = Prisma.sql`t."projectId" = ${scope.projectId} AND ${startsIn("t", query)}`;
    this.#order = orderingOf("t", query.order);
    this.#filter = filter;
  }

  async read(start: Place | undefined, limit: number): Promise<SessionRow[]> {
    const heads: SessionRow[] = [];
    let after = start;
    for (let stretch = 1; heads.length < limit; stretch++) {
      const wanted = limit - heads.length;
      const few = stretch === 2 && (await this.#fewMatches());
      if (few) return [...heads, ...(await this.#headsOf(few, wanted, after))];

      const size = Math.min(limit * 2 ** (stretch + 1), MAX_STRETCH);
      const sessions = await this.#sessionsInStretch(after, size);
      const end = sessions.at(-1);
      if (!end) break;
      heads.push(...(await this.#headsOf(sessions, wanted, after, end)));
      after = { startedAt: end.startedAt, traceId: end.traceId };
    }
    return heads;
  }

  /** A filter that few traces match names their sessions, where a walk might read the whole range. */
  async #fewMatches() {
    if (!this.#filter) return undefined;
    const [found] = await this.#scope.prisma.$queryRaw<{ traces: number; ids: string[] | null }[]>`
      SELECT count(*)::int AS traces, array_agg(DISTINCT "sessionId") AS ids FROM (
        SELECT "sessionId" FROM "AgentTrace" t WHERE "sessionId" IS NOT NULL AND ${this.#filter}
        LIMIT ${MAX_NAMED_TRACES + 1}) matches`;
    if (!found || found.traces > MAX_NAMED_TRACES) return undefined;
    return (found.ids ?? []).map((sessionId) => ({ sessionId }));
  }

  /** Of the next `size` traces, the last of each session. So the last row ends the stretch. */
  #sessionsInStretch(after: Place | undefined, size: number) {
    const { forwards, backwards, beyond } = this.#order;
    return this.#scope.prisma.$queryRaw<(Place & { sessionId: string })[]>`
      SELECT * FROM (
        SELECT DISTINCT ON ("sessionId") * FROM (
          SELECT "sessionId", "startedAt", "traceId" FROM "AgentTrace" t
          WHERE "sessionId" IS NOT NULL AND ${allOf(this.#inRange, beyond(after))}
          ORDER BY ${forwards} LIMIT ${size}) t
        ORDER BY "sessionId", ${backwards}) t
      ORDER BY ${forwards}`;
  }

  /** Those that come after `after`, and no later than `end`. */
  async #headsOf(sessions: { sessionId: string }[], limit: number, after?: Place, end?: Place) {
    const sizes = this.#filter && (await this.#matching(sessions, this.#filter));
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
