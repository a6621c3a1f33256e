import { decodeJson, decodeProtobuf, encodeRequest, type SpanView, viewSpans } from "@belay/ingest";

export type SentSpan = SpanView & { traceId: string; failed: boolean };

/** The spans of a request from one service, to count them or to put them in a peer's protocol. */
export function spansIn(body: Uint8Array, isJson = false): SentSpan[] {
  const { spans } = (isJson ? decodeJson : decodeProtobuf)(body);
  const traceIds = new Map(spans.map(({ fact, traceId }) => [fact.spanId, traceId]));
  return viewSpans(encodeRequest(spans)).map((view) => ({
    ...view,
    traceId: traceIds.get(view.spanId) ?? "",
    failed: view.status.code === "error",
  }));
}
