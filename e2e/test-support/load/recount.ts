import { keyOf, type SpanFacts } from "./runs.ts";

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/**
 * The figures that docs/storage.md promises for these spans, worked out with none of the store's
 * code. A span belongs to its trace's agent only if every span between them has arrived.
 */
export function recounter(spans: SpanFacts[]) {
  const byKey = new Map(spans.map((span) => [keyOf(span), span]));
  const agentOf = (span) =>
    span?.kind === "run"
      ? span.name
      : span && agentOf(byKey.get(keyOf({ traceId: span.traceId, spanId: span.parentSpanId })));

  const traces = new Map();
  const placed = spans.map((span) => {
    const trace = traces.get(span.traceId) ?? { startMs: span.startMs };
    trace.startMs = Math.min(trace.startMs, span.startMs);
    if (span.kind === "run") trace.agent = span.name;
    traces.set(span.traceId, trace);
    return { ...span, agent: agentOf(span) };
  });

  return ({ fromMs, toMs, agent }) => {
    const isInside = (it) =>
      it.startMs >= fromMs && it.startMs < toMs && (!agent || it.agent === agent);
    const inside = placed.filter(isInside);
    const ofKind = (kind) => inside.filter((span) => span.kind === kind);
    const [calls, attempts, models] = [ofKind("call"), ofKind("attempt"), ofKind("model")];
    const tools = [...new Set([...calls, ...attempts].map(({ name }) => name))].map((name) => {
      const named = (span) => span.name === name;
      return [name, toolFigures(calls.filter(named), attempts.filter(named))];
    });
    return {
      summary: {
        traces: [...traces.values()].filter(isInside).length,
        spans: inside.length,
        errorSpans: inside.filter(({ isError }) => isError).length,
        toolCalls: calls.length,
        modelCalls: models.length,
        inputTokens: sum(models.map(({ tokens }) => tokens)),
      },
      tools: Object.fromEntries(tools.filter(([, { calls }]) => calls > 0)),
    };
  };
}

function toolFigures(calls, attempts) {
  const ended = (outcome) => calls.filter((call) => call.outcome === outcome).length;
  return {
    calls: calls.length,
    outcomes: { ok: ended("ok"), partial: ended("partial"), failed: ended("failed") },
    fallbackActivations: calls.filter(({ tier }) => tier > 0).length,
    attempts: attempts.length,
    totalMs: sum(calls.map(({ durationMs }) => durationMs)),
  };
}
