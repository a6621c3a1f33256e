import { readAccount } from "@belay/store/account";
import { NotFoundError } from "../../../../../data/problem.ts";
import { toSpanDetail } from "../../../../../trace/detail/span-detail.ts";
import { traceRoute } from "../../../../../trace/load-trace.ts";

/** One span's details, so that choosing a span does not send the whole trace again. */
export const GET = traceRoute<{ spanId: string }>(({ spans }, { spanId }) => {
  const span = spans.find((candidate) => candidate.spanId === spanId);
  if (!span) throw new NotFoundError("This span no longer exists.");
  return Response.json(toSpanDetail(span, readAccount(spans)));
});
