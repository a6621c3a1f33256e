/** The figures by their definitions, from all the spans at once. It shares no code with the store. */
import type { CallFact, IncomingSpan, SpanFact } from "@belay/ingest";

export interface Slice {
  fromMs: number;
  toMs: number;
  agent?: string;
  release?: string;
}

const sum = (values: number[]) => values.reduce((a, b) => a + b, 0);
const is = <Role extends SpanFact["role"]>(fact: SpanFact | undefined, role: Role) =>
  fact?.role === role ? (fact as Extract<SpanFact, { role: Role }>) : undefined;
const hasFailed = (fact: { outcome: string }) => ["failed", "unknown"].includes(fact.outcome);

function readTrace(facts: SpanFact[]) {
  const ancestors = (fact: SpanFact) => {
    const path = [fact];
    for (;;) {
      const parent = facts.find((other) => other.spanId === path.at(-1)?.parentSpanId);
      if (!parent || path.includes(parent)) return path.slice(1);
      path.push(parent);
    }
  };
  const owners = (fact: SpanFact) =>
    ancestors(fact).filter(({ role }) => ["run", "model", "call"].includes(role));
  const kindOf = (fact: SpanFact) => `${fact.role} ${is(fact, "call")?.tool}`;
  /** The unbroken line of records of the same call above this one. */
  const wrappers = (fact: SpanFact) => {
    const end = owners(fact).findIndex((owner) => kindOf(owner) !== kindOf(fact));
    return owners(fact).slice(0, end < 0 ? undefined : end);
  };
  const wrapped = (fact: SpanFact) => facts.filter((other) => wrappers(other).includes(fact));
  const hasNativeTwin = ({ tool, callId }: CallFact) =>
    callId !== undefined &&
    facts.some((f) => f.role === "call" && f.native && f.tool === tool && f.callId === callId);
  const isBelays = (fact: SpanFact) => fact.role === "call" && (fact.native || hasNativeTwin(fact));
  const hasTokens = (f: SpanFact) => f.role === "model" && f.inputTokens + f.outputTokens > 0;

  return facts.map((fact) => {
    const [call, model] = [is(fact, "call"), is(fact, "model")];
    const isSoleRecord = wrappers(fact).length === 0 && ![fact, ...wrapped(fact)].some(isBelays);
    const ownersAgent = fact.role === "attempt" ? owners(fact)[0]?.agent : undefined;
    return {
      fact,
      agent: ownersAgent ?? fact.agent ?? ancestors(fact).find((f) => is(f, "run"))?.agent ?? "",
      call: call?.native || isSoleRecord ? call : undefined,
      isModelCall: model !== undefined && wrapped(fact).length === 0,
      usage: wrapped(fact).some(hasTokens) ? undefined : model,
    };
  });
}

export function recount(spans: IncomingSpan[], slice: Slice) {
  const inRange = (us: number) => us >= slice.fromMs * 1000 && us < slice.toMs * 1000;
  const traces = [...new Set(spans.map((span) => span.traceId))].map((traceId) =>
    spans.filter((span) => span.traceId === traceId).map((span) => span.fact),
  );
  const chosen = traces
    .flatMap(readTrace)
    .filter(({ fact }) => inRange(fact.startUs))
    .filter(({ agent }) => agent === (slice.agent ?? agent))
    .filter(({ fact }) => fact.release === (slice.release ?? fact.release));
  const calls = chosen.flatMap(({ call }) => call ?? []);
  const attempts = [
    ...chosen.flatMap(({ fact }) => is(fact, "attempt") ?? []),
    ...calls.filter((call) => !call.native),
  ];

  const toolFigures = (name: string) => {
    const own = calls.filter((call) => call.tool === name);
    const tries = attempts.filter((attempt) => attempt.tool === name);
    const reports = own.flatMap((call) => call.completeness ?? []);
    const durations = own.map((call) => call.durationNs / 1e6).sort((a, b) => a - b);
    const rank = (percent: number) => durations[Math.ceil((percent * own.length) / 100) - 1];
    const countBy = (words: (string | undefined)[]) =>
      Object.fromEntries(
        words.flatMap((a) => (a ? [[a, words.filter((b) => b === a).length]] : [])),
      );
    return {
      exact: {
        name,
        calls: own.length,
        outcomes: countBy(own.map((call) => call.outcome)),
        fallbackActivations: own.filter((call) => call.fallbackActivated).length,
        fallbackServed: own.filter((call) => call.fallbackServed).length,
        staleCalls: own.filter((call) => call.stale).length,
        completenessReports: reports.length,
        attempts: tries.length,
        attemptFailures: countBy(tries.map((attempt) => attempt.failure)),
        unclassifiedFailures: tries.filter((one) => hasFailed(one) && !one.failure).length,
      },
      meanCompleteness: reports.length > 0 ? sum(reports) / reports.length : null,
      percentiles: { p50: rank(50), p95: rank(95), p99: rank(99) },
      meanMs: sum(durations) / own.length,
    };
  };

  return {
    traces: traces.filter((facts) => inRange(Math.min(...facts.map((f) => f.startUs)))).length,
    totals: {
      spans: chosen.length,
      errorSpans: chosen.filter(({ fact }) => fact.isError).length,
      toolCalls: calls.length,
      modelCalls: chosen.filter(({ isModelCall }) => isModelCall).length,
      inputTokens: sum(chosen.map(({ usage }) => usage?.inputTokens ?? 0)),
      outputTokens: sum(chosen.map(({ usage }) => usage?.outputTokens ?? 0)),
    },
    tools: [...new Set(calls.map((call) => call.tool))].map(toolFigures),
  };
}
