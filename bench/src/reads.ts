import { send } from "./client.ts";

const SAMPLES = 40;
const DAY_MS = 86_400_000;

/** The median and 95th percentile of each API read, in milliseconds. */
export async function timeReads(url: string, traceId: string) {
  const last = (days: number) =>
    `from=${new Date(Date.now() - days * DAY_MS).toISOString()}&to=${new Date().toISOString()}`;
  const paths = {
    "summary, 30 days": `summary?${last(30)}`,
    "tools, 30 days": `tools?${last(30)}`,
    "timeline, 1 day": `timeline?${last(1)}`,
    "timeline, 7 days": `timeline?${last(7)}`,
    "timeline, 90 days in Kolkata": `timeline?${last(90)}&timeZone=Asia/Kolkata`,
    "one tool, 30 days": `tools/lookup_7?${last(30)}`,
    "agents, 30 days": `agents?${last(30)}`,
    "error groups, 30 days": `error-groups?${last(30)}`,
    "failed calls": "calls?outcome=failed,unknown",
    sessions: "sessions",
    "review of 7 days": `review?${last(7)}`,
    traces: "traces",
    "traces by tool": "traces?tool=lookup_7&fallback=true",
    "traces by text": "traces?q=user-4242",
    "one trace": `traces/${traceId}`,
  };
  const rows: Record<string, { p50: number; p95: number }> = {};
  for (const [name, path] of Object.entries(paths)) {
    const times: number[] = [];
    while (times.length < SAMPLES) {
      const start = performance.now();
      await send(`${url}/api/v1/${path}`);
      times.push(performance.now() - start);
    }
    times.sort((a, b) => a - b);
    const rank = (share: number) => Number(times[Math.ceil(share * SAMPLES) - 1]?.toFixed(1));
    rows[name] = { p50: rank(0.5), p95: rank(0.95) };
  }
  return rows;
}
