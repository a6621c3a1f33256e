import { randomBytes } from "node:crypto";

/** A trace from another instrumentation, whose root comes only when a later Belay has the fixture. */
export const ROOTLESS_TRACE = "0af7651916cd43dd8448eb211c80319c";
const ROOT = "00000000000000aa";

const text = (key, stringValue) => ({ key, value: { stringValue } });

function requestOf(startMs, span, traceId = ROOTLESS_TRACE) {
  const nanos = (ms) => String(BigInt(ms) * 1_000_000n);
  const times = { startTimeUnixNano: nanos(startMs), endTimeUnixNano: nanos(startMs + 250) };
  const resource = { attributes: [text("service.name", "warehouse")] };
  const scopeSpans = [{ scope: { name: "other" }, spans: [{ traceId, ...times, ...span }] }];
  return { resourceSpans: [{ resource, scopeSpans }] };
}

export const toolSpan = (startMs, number, traceId) =>
  requestOf(
    startMs,
    {
      spanId: String(number).padStart(16, "0"),
      parentSpanId: ROOT,
      name: "count_stock",
      attributes: [
        text("openinference.span.kind", "TOOL"),
        text("tool.name", "count_stock"),
        { key: "shelf", value: { bytesValue: "AAEC/w==" } },
        { key: "serial", value: { intValue: "9007199254740993" } },
        { key: "sizes", value: { arrayValue: { values: [{ doubleValue: 1.5 }] } } },
      ],
      links: [{ traceId: "1".repeat(32), spanId: "1".repeat(16) }],
    },
    traceId,
  );

/** Random text does not compress, so its chunk is stored in several slices. */
export const largeSpan = (startMs) =>
  requestOf(
    startMs,
    { spanId: ROOT, name: "scan", attributes: [text("image", randomBytes(8000).toString("hex"))] },
    "f".repeat(32),
  );

export const rootSpan = (startMs) =>
  requestOf(startMs, {
    spanId: ROOT,
    name: "invoke_agent stocktaker",
    attributes: [
      text("gen_ai.operation.name", "invoke_agent"),
      text("gen_ai.agent.name", "stocktaker"),
    ],
  });
