/** What a write added, for counters that cannot take anything back as the rollups can. */
import type { AttemptFact, CallFact, SpanFact } from "@belay/ingest";
import type { FailureMode, Outcome, SkipReason } from "@belay/sdk/conventions";
import { isCountedCall, type SpanNode } from "../traces/span-node.ts";
import type { TraceChange } from "../write/trace-change.ts";

/** A span of another instrumentation is its own attempt, whose strategy is "". */
export type Observation = { tool: string; span: SpanFact } & (
  | { kind: "call"; outcome: Outcome }
  | { kind: "attempt"; strategy: string; outcome: Outcome | FailureMode; completeness?: number }
  | { kind: "activation"; strategy: string; served: boolean }
  | { kind: "skip"; strategy: string; reason: SkipReason }
);

/** Each thing is observed by one write only, however its spans are ordered, batched or resent. */
export function observationsOf(change: TraceChange): Observation[] {
  const observations: Observation[] = [];
  const replaced = replacedCalls(change);
  for (const [node, before] of change.touched) {
    const span = node.fact;
    if (span.role === "attempt" && span.tool !== undefined && !before) {
      observations.push(attemptOf(span, span.tool, span.strategy));
    }
    if (span.role !== "call" || !isCountedCall(node, span)) continue;
    if (span.fallbackActivated) observations.push(...newActivations(change, node, span));
    if (before?.counts) continue;

    const { tool, outcome } = span;
    for (const skip of span.skips) observations.push({ kind: "skip", tool, span, ...skip });
    const owed = replaced.get(tool) ?? 0;
    if (owed > 0) {
      replaced.set(tool, owed - 1);
      continue;
    }
    observations.push({ kind: "call", tool, span, outcome });
    if (!span.native) observations.push(attemptOf(span, tool, ""));
  }
  return observations;
}

/** By tool: calls observed earlier, of which this write brings a better record. */
function replacedCalls(change: TraceChange): Map<string, number> {
  const replaced = new Map<string, number>();
  if (!change.before) return replaced;
  for (const [node, before] of change.touched) {
    const { fact } = node;
    if (fact.role === "call" && before?.counts && !isCountedCall(node, fact)) {
      replaced.set(fact.tool, (replaced.get(fact.tool) ?? 0) + 1);
    }
  }
  return replaced;
}

function attemptOf(span: AttemptFact | CallFact, tool: string, strategy: string): Observation {
  const { failure, outcome, completeness } = span;
  return { kind: "attempt", tool, span, strategy, outcome: failure ?? outcome, completeness };
}

/** It takes an attempt to show that a fallback started, and its call to show whether it served. */
function newActivations({ tree, touched }: TraceChange, node: SpanNode, call: CallFact) {
  const serving = call.servingFallbacks ?? (call.fallbackServed ? [call.servedBy] : []);
  const [started, known] = [new Set<string>(), new Set<string>()];
  for (const { spanId, strategy, tier, hedge } of node.attempts ?? []) {
    if (tier === 0 || (hedge && !serving.includes(strategy))) continue;
    const attempt = tree.nodes.get(spanId);
    const justJoined = attempt && touched.has(attempt) && !touched.get(attempt)?.owner;
    (justJoined ? started : known).add(strategy);
  }
  return [...started]
    .filter((strategy) => !known.has(strategy))
    .map((strategy): Observation => {
      const served = serving.includes(strategy);
      return { kind: "activation", tool: call.tool, span: call, strategy, served };
    });
}
