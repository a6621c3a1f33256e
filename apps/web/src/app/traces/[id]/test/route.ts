import { findReplays, readAccount, writeTest } from "@belay/store/account";
import { NotFoundError } from "../../../../data/problem.ts";
import { traceRoute } from "../../../../trace/load-trace.ts";

export const GET = traceRoute(({ traceId, spans }) => {
  const replays = findReplays(readAccount(spans));
  if (replays.length === 0) throw new NotFoundError("No Belay tool met a fault in this trace.");
  return new Response(writeTest(traceId, replays), {
    headers: {
      "content-type": "text/plain; charset=utf-8",
      "content-disposition": `attachment; filename="trace-${traceId.slice(-8)}.test.mjs"`,
    },
  });
});
