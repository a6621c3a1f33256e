import { traceRoute } from "../../../../trace/load-trace.ts";
import { toWaterfallRows } from "../../../../trace/waterfall/waterfall-rows.ts";

/** The rows of a trace that is too large to send with its page. */
export const GET = traceRoute(({ spans }) => Response.json(toWaterfallRows(spans)));
