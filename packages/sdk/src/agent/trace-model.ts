import { SpanKind } from "@opentelemetry/api";
import { Attr, Operation } from "../conventions.ts";
import { RecordedSpan } from "../tracing/recorded-span.ts";
import { inSpan } from "./in-span.ts";

export interface TokenUsage {
  inputTokens?: number;
  outputTokens?: number;
}

export interface TraceModelOptions<Reply> {
  provider: string;
  model: string;
  usage?: (reply: Reply) => TokenUsage | undefined;
}

/** Traces one model call, for a client that has no instrumentation of its own. */
export function traceModel<Reply>(
  { provider, model, usage }: TraceModelOptions<Reply>,
  request: () => Reply | PromiseLike<Reply>,
): Promise<Reply> {
  const attributes = {
    [Attr.operation]: Operation.model,
    [Attr.provider]: provider,
    [Attr.requestModel]: model,
  };
  const span = RecordedSpan.start(`${Operation.model} ${model}`, attributes, SpanKind.CLIENT);
  return inSpan(span, async () => {
    const reply = await request();
    const tokens = usage?.(reply);
    span?.setAttributes({
      [Attr.inputTokens]: tokens?.inputTokens,
      [Attr.outputTokens]: tokens?.outputTokens,
    });
    return reply;
  });
}
