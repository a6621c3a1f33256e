import { latestVerdicts } from "../feedback/feedback.ts";
import { cleanText } from "../formats/text.ts";
import type { Prisma } from "../generated/client.ts";
import type { TracePage, TracesQuery } from "../views.ts";
import type { QueryContext } from "./context.ts";
import { cursorAfter, parseCursor } from "./cursor.ts";
import { dateAt, echo, snap, storable } from "./range.ts";
import { INTERNAL, TRACE_ID, traceSummaryOf } from "./trace-summary.ts";

const DEFAULT_LIMIT = 50;

type Filter = Prisma.AgentTraceWhereInput;

export async function listTraces(context: QueryContext, query: TracesQuery): Promise<TracePage> {
  const { limit = DEFAULT_LIMIT } = query;
  const { from, to } = storable(snap(query));
  const filters = [byLabels(query), byCall(query), byText(query.q ?? ""), after(query.cursor)];
  const projectId = await context.projects.idToRead(query.project);
  const rows = await context.prisma.agentTrace.findMany({
    where: {
      projectId,
      startedAt: { gte: dateAt(from), lt: dateAt(to) },
      AND: filters,
    },
    orderBy: [{ startedAt: "desc" }, { traceId: "desc" }],
    omit: INTERNAL,
    take: limit + 1,
  });
  const verdicts = await latestVerdicts(
    context.prisma,
    projectId,
    rows.map((row) => row.traceId),
  );
  const traces = rows.slice(0, limit).map((row) => traceSummaryOf(row, verdicts.get(row.traceId)));
  const last = rows.length > limit ? traces.at(-1) : undefined;
  return { ...echo(query), traces, nextCursor: last ? cursorAfter(last) : null };
}

const asStored = (label: string | undefined) => label && cleanText(label);

function byLabels({ agent, environment, release }: TracesQuery): Filter {
  return {
    environment: asStored(environment),
    release: asStored(release),
    ...(agent === "" && { agent: null }),
    ...(agent && { agents: { has: cleanText(agent) } }),
  };
}

function byCall({ tool, outcome, fallback }: TracesQuery): Filter {
  if (tool === undefined && outcome === undefined && fallback === undefined) return {};
  return {
    calls: { some: { tool: asStored(tool), outcome, fallbackActivated: fallback } },
    // The trace's own totals rule most traces out without a look at their calls.
    ...(fallback && { fallbackCalls: { gt: 0 } }),
    ...(outcome === "partial" && { partialCalls: { gt: 0 } }),
    ...((outcome === "failed" || outcome === "unknown") && { failedCalls: { gt: 0 } }),
  };
}

function byText(text: string): Filter {
  const words = text.toLowerCase().match(/\S+/g) ?? [];
  if (words.length === 0) return {};
  // Prisma puts `contains` into a LIKE pattern as it is.
  const hasWords = words.map((word) => ({
    searchText: { contains: cleanText(word).replace(/[\\%_]/g, "\\$&") },
  }));
  // Always true, but it lets the planner use the two partial indexes that share the rows.
  const byWords = { AND: hasWords, OR: [{ isIndexed: true }, { isIndexed: false }] };
  const traceId = text.trim();
  // A session or user id may look just like a trace id.
  return TRACE_ID.test(traceId) ? { OR: [{ traceId }, byWords] } : byWords;
}

function after(cursor: string | undefined): Filter {
  if (cursor === undefined) return {};
  const { startedAt, traceId } = parseCursor(cursor);
  return {
    startedAt: { lte: startedAt },
    OR: [{ startedAt: { lt: startedAt } }, { traceId: { lt: traceId } }],
  };
}
