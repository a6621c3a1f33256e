/** Spans for tests, made by the real decoder from real attributes. */
import { decodeJson } from "@belay/ingest";
import { Attr, SKIP_EVENT } from "@belay/sdk/conventions";
import { asJson, event, hexId, request, span } from "../../../ingest/src/test-support/otlp.ts";

export const T0 = Date.parse("2026-03-04T00:00:00Z");
export const [MINUTE, HOUR, DAY] = [60_000, 3_600_000, 86_400_000];
export const traceIdOf = (trace: number) => hexId(trace, 32);

export interface SpanSpec {
  trace?: number;
  id: number;
  parent?: number;
  name?: string;
  /** Milliseconds after T0. */
  at?: number;
  ms?: number;
  error?: string;
  release?: string;
  attributes?: object;
  /** The attributes of each skip event. */
  skips?: object[];
}

export function spansOf(...specs: SpanSpec[]) {
  const resourceSpans = specs.flatMap((spec) => {
    const start = BigInt(T0 + (spec.at ?? 0)) * 1_000_000n;
    const attributes = Object.entries(spec.attributes ?? {}).filter(([, v]) => v !== undefined);
    const otlp = span(Object.fromEntries(attributes), {
      traceId: traceIdOf(spec.trace ?? 1),
      spanId: hexId(spec.id),
      parentSpanId: spec.parent === undefined ? "" : hexId(spec.parent),
      name: spec.name ?? `span ${spec.id}`,
      startTimeUnixNano: String(start),
      endTimeUnixNano: String(start + BigInt(Math.round((spec.ms ?? 10) * 1e6))),
      events: spec.skips?.map((skip) => event(SKIP_EVENT, skip)),
      status: spec.error ? { code: 2, message: spec.error } : {},
    });
    const resource = { [Attr.serviceName]: "shop", [Attr.release]: spec.release ?? "1.0" };
    return request([otlp], resource).resourceSpans;
  });
  const { spans, refusals } = decodeJson(asJson({ resourceSpans }));
  if (refusals[0]) throw new Error(`refused: ${refusals[0].reason}`);
  return spans;
}

const says = (role: string, content: string) =>
  JSON.stringify([{ role, parts: [{ type: "text", content }] }]);

export const messages = (request?: string, response?: string) => ({
  [Attr.inputMessages]: request && says("user", request),
  [Attr.outputMessages]: response && says("assistant", response),
});

export const run = (agent: string, more: object = {}) => ({
  [Attr.operation]: "invoke_agent",
  [Attr.agentName]: agent,
  ...more,
});

export const step = (number: number) => ({ [Attr.step]: number });

export const model = (input = 0, output = 0, more: object = {}) => ({
  [Attr.operation]: "chat",
  [Attr.requestModel]: "small",
  [Attr.inputTokens]: input,
  [Attr.outputTokens]: output,
  ...more,
});

/** A tool span from another instrumentation. */
export const foreignCall = (tool: string, more: object = {}) => ({
  [Attr.operation]: "execute_tool",
  [Attr.toolName]: tool,
  ...more,
});

export const call = (tool: string, outcome = "ok", more: object = {}) =>
  foreignCall(tool, { [Attr.outcome]: outcome, [Attr.effect]: "read", ...more });

export const attempt = (tool: string | undefined, strategy: string, failure?: string) => ({
  [Attr.attemptTool]: tool,
  [Attr.strategy]: strategy,
  [Attr.tier]: 0,
  [Attr.attempt]: 1,
  [Attr.outcome]: failure ? "failed" : "ok",
  [Attr.failure]: failure,
});
