import { projectParams, traceIdParam } from "@belay/server/params";
import type { NextRequest } from "next/server";
import { getHost } from "../../../../../data/host.ts";
import { explainOrThrow } from "../../../../../data/problem.ts";
import { toSpanDetail } from "../../../../../trace/span-detail.ts";
import { parseParams } from "../../../../../url/parse.ts";

interface Context {
  params: Promise<{ id: string; spanId: string }>;
}

/** The detail panel's content, so that choosing a span does not send the whole waterfall again. */
export async function GET({ nextUrl }: NextRequest, { params }: Context) {
  const { id, spanId } = await params;
  try {
    const { project } = parseParams(projectParams, Object.fromEntries(nextUrl.searchParams));
    const traceId = parseParams(traceIdParam, id, "trace id");
    const trace = await getHost().queries.getTrace({ project, traceId });
    const span = trace?.spans.find((candidate) => candidate.spanId === spanId);
    if (!span) return new Response("This span no longer exists.", { status: 404 });
    return Response.json(toSpanDetail(span));
  } catch (error) {
    const { message, status } = explainOrThrow(error);
    return new Response(message, { status });
  }
}
