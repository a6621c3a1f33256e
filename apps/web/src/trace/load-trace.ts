import { projectParams, traceIdParam } from "@belay/server/params";
import type { TraceDetail } from "@belay/store/views";
import type { NextRequest } from "next/server";
import { getHost } from "../data/host.ts";
import { explainOrThrow, NotFoundError } from "../data/problem.ts";
import { parseParams } from "../url/parse.ts";

export async function loadTrace(project: string, id: string): Promise<TraceDetail> {
  const traceId = parseParams(traceIdParam, id, "trace id");
  const trace = await getHost().queries.getTrace({ project, traceId });
  if (trace) return trace;
  throw new NotFoundError(
    `Project “${project}” has no trace ${traceId}. It may be in another project, or still on its way.`,
  );
}

/** A route that answers with one part of a trace, or says in plain text why it cannot. */
export function traceRoute<Params>(answer: (trace: TraceDetail, params: Params) => Response) {
  return async (
    { nextUrl }: NextRequest,
    context: { params: Promise<Params & { id: string }> },
  ) => {
    const params = await context.params;
    try {
      const { project } = parseParams(projectParams, Object.fromEntries(nextUrl.searchParams));
      return answer(await loadTrace(project, params.id), params);
    } catch (error) {
      const { message, status } = explainOrThrow(error);
      return new Response(message, { status });
    }
  };
}
