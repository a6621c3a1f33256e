/** Every read that a person waits for, as a path. */
import { send } from "../client.ts";

export const TIME_ZONE = "America/New_York";

export interface Read {
  name: string;
  /** Each sample asks about another trace, so that no cache answers for the database. */
  path(sample: number): string;
  /** Whether it takes `from` and `to`. */
  isRanged: boolean;
}

interface Trace {
  traceId: string;
  startedAt: string;
  agent: string;
  sessionId: string;
  userId: string;
  request: string;
}

/** The reads of whatever load the server holds, and the start of its last trace. */
export async function readsOf(url: string): Promise<{ reads: Read[]; lastMs: number }> {
  const get = async (path: string) => JSON.parse(await send(`${url}/api/v1/${path}`));
  const traces: Trace[] = (await get("traces?limit=100")).traces;
  const [latest] = traces;
  if (!latest) throw new Error("The server has no traces to read.");
  const { agent } = latest;
  const tool: string = (await get("tools")).tools[0].name;
  const errorGroup: number = (await get("error-groups")).groups[0]?.id ?? 0;
  const trace = (sample: number) => traces[sample % traces.length] ?? latest;
  const word = (sample: number) => trace(sample).request?.match(/\w{6,}/)?.[0] ?? "nowhere";

  const lists: Record<string, Read["path"] | string> = {
    traces: "traces",
    "traces of an agent": `traces?agent=${agent}`,
    "traces of a tool's fallbacks": `traces?tool=${tool}&fallback=true`,
    "traces with a failed call": "traces?outcome=failed,unknown",
    "traces of failed runs": "traces?runOutcome=failed",
    "traces judged to fail": "traces?success=false",
    "traces of a user": (sample) => `traces?user=${trace(sample).userId}`,
    "search of traces": (sample) => `traces?q=${word(sample)}`,
    "search for a span's id": "traces?q=0123456789abcdef",
    "search of payloads": "traces?payload=nowhere",
    calls: "calls",
    "calls of a tool and agent": `calls?tool=${tool}&agent=${agent}`,
    "calls that failed": "calls?outcome=failed,unknown",
    "calls that fell back": "calls?fallback=true",
    "calls that timed out": "calls?failure=timeout",
    "calls of an error group": `calls?errorGroup=${errorGroup}`,
    "calls that were slow": "calls?minMs=1900",
    "search of calls": (sample) => `calls?q=${word(sample)}`,
    sessions: "sessions",
    "sessions with a failed call": "sessions?outcome=failed,unknown",
  };
  const ranged = {
    ...named("api", "/api/v1/", {
      summary: "summary",
      timeline: `timeline?timeZone=${TIME_ZONE}`,
      "timeline of a tool": `timeline?tool=${tool}&timeZone=Asia/Kolkata`,
      tools: "tools",
      "tool trends": "tool-trends",
      "one tool": `tools/${tool}`,
      "error groups": "error-groups",
      tuner: `tools/${tool}/tuning?timeoutMs=1000`,
      agents: "agents",
      "one agent": `agents/${agent}?timeZone=${TIME_ZONE}`,
      review: "review",
      ...lists,
      "count of traces": "traces/count",
      "count of calls": "calls/count",
      "count of sessions": "sessions/count",
    }),
    ...named("page", "/", {
      overview: "",
      "overview of an agent": `?agent=${agent}`,
      tool: `tools/${tool}`,
      tuner: `tools/${tool}/tuner`,
      agent: `agents/${agent}`,
      review: "review",
      // A list's page also counts its matches.
      ...lists,
    }),
  };
  const plain = {
    ...named("api", "/api/v1/", {
      "one trace": (sample) => `traces/${trace(sample).traceId}`,
      "review of the week": "review",
      ...byName("projects filter-options contracts objectives alerts handoffs queues retries"),
    }),
    ...named("page", "/", {
      trace: (sample) => `traces/${trace(sample + 50).traceId}`,
      session: (sample) => `sessions/view?id=${trace(sample).sessionId}`,
      "review of the week": "review",
      ...byName("contracts objectives handoffs handoffs/retries settings"),
    }),
  };
  const reads = Object.entries({ ...ranged, ...plain })
    .map(([name, path]) => ({ name, path, isRanged: name in ranged }))
    .sort((a, b) => Number(a.name.startsWith("page")) - Number(b.name.startsWith("page")));
  return { reads, lastMs: Date.parse(latest.startedAt) };
}

const byName = (paths: string) => Object.fromEntries(paths.split(" ").map((path) => [path, path]));

function named(kind: string, root: string, paths: Record<string, Read["path"] | string>) {
  return Object.fromEntries(
    Object.entries(paths).map(([name, path]): [string, Read["path"]] => [
      `${kind}: ${name}`,
      (sample) => root + (typeof path === "string" ? path : path(sample)),
    ]),
  );
}
