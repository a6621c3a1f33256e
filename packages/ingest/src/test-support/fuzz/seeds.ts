import { Attr, SKIP_EVENT } from "@belay/sdk/conventions";
import { event, hexId, keyValues, request, span, TRACE_ID } from "../otlp.ts";

const messages = JSON.stringify([{ role: "user", parts: [{ type: "text", content: "héllo 😀" }] }]);

const ATTRIBUTES = [
  {
    [Attr.runOutcome]: "completed",
    [Attr.agentName]: "shop",
    [Attr.sessionId]: "s1",
    [Attr.tags]: ["a", "b"],
    [Attr.inputMessages]: messages,
  },
  {
    [Attr.operation]: "execute_tool",
    [Attr.toolName]: "price",
    [Attr.outcome]: "failed",
    [Attr.completeness]: 0.5,
  },
  { [Attr.strategy]: "live", [Attr.tier]: 0, [Attr.timeoutMs]: 250.5, [Attr.failure]: "timeout" },
  { [Attr.operation]: "chat", [Attr.requestModel]: "small", [Attr.inputTokens]: 12 },
  {
    "openinference.span.kind": "LLM",
    "llm.input_messages.0.message.role": "user",
    "llm.input_messages.0.message.content": "hello",
  },
  { "traceloop.span.kind": "tool", "traceloop.entity.output": '{"isError":true,"error":"no"}' },
  { "ai.operationId": "ai.toolCall", "ai.toolCall.name": "find", "ai.toolCall.args": '{"pin":1}' },
  { password: "x", map: { list: [1, true, null], big: 2n ** 60n }, bytes: Buffer.from("token=1") },
];

const spans = ATTRIBUTES.map((attributes, index) =>
  span(attributes, {
    spanId: hexId(index + 1),
    parentSpanId: index === 0 ? "" : hexId(index),
    kind: index % 6,
    status: index % 2 ? { code: 2, message: "503 from https://u:p@example.com/a" } : {},
    events:
      index === 1
        ? [event(SKIP_EVENT, { [Attr.strategy]: "cache", [Attr.skipReason]: "budget" })]
        : [],
    links:
      index === 7 ? [{ traceId: TRACE_ID, spanId: hexId(1), attributes: keyValues({ a: 1 }) }] : [],
  }),
);

/** Valid requests that between them reach every dialect and every kind of value. */
export const SEEDS = [request(spans), ...spans.map((one) => request([one]))];
