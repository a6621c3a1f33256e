import type { Call } from "../chain/call.ts";
import type { Gathered, Source } from "../gather/gatherer.ts";
import { inBackground } from "../runtime.ts";
import { type Answer, empty, stale, toAnswer, weak } from "./answer.ts";
import type { ToolResult } from "./result.ts";

/** Tells a tool's caches what its real sources answered, once all pages and parts are merged. */
export function warmCaches(call: Call, result: ToolResult, gathered: Gathered | undefined): void {
  const lesson =
    result.status === "empty"
      ? dated(empty(), call.emptyAsOfMs)
      : gathered && fromSources(call, gathered);
  if (!lesson) return;
  for (const { code } of call.chain.caches) {
    if (code.warm) inBackground(code.warm(call.input, call.context, lesson));
  }
}

function fromSources(call: Call, gathered: Gathered): Answer<unknown> | undefined {
  const answer = gathered.sources
    ? sourcedItems(call, gathered.sources)
    : sourcedWhole(call, gathered);
  return answer && gathered.weakGrounding ? weak(answer, gathered.weakGrounding) : answer;
}

function sourcedWhole({ chain }: Call, { data, completeness, tiers, asOfMs }: Gathered) {
  if (completeness < 1 || tiers.some((tier) => chain.tier(tier).policy.isCache)) return undefined;
  return dated(data, asOfMs);
}

function dated(data: unknown, asOfMs: number | undefined): Answer<unknown> {
  return asOfMs === undefined ? toAnswer(data) : stale(data, { asOf: asOfMs });
}

function sourcedItems({ clock }: Call, sources: Source[]) {
  const real = sources.filter(({ tier, mayLackRows }) => !tier.policy.isCache && !mayLackRows);
  if (real.length === 0) return undefined;
  const data = real.flatMap(({ rows }) => rows);
  if (real.every(({ asOfMs }) => asOfMs === undefined)) return toAnswer(data);
  const nowMs = clock.now();
  return stale(data, { asOf: real.flatMap(({ rows, asOfMs }) => rows.map(() => asOfMs ?? nowMs)) });
}
