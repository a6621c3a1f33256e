import { Attr, Operation } from "@belay/sdk/conventions";
import { SpanStatusCode, trace } from "@opentelemetry/api";
import { type Call, TIMEOUT_MS, type Workload } from "./workload.ts";

const tracer = trace.getTracer("bench");

/** Gives a peer the spans that Belay makes, by hand and without redaction. */
export function withSpans(build: (workload: Workload) => Call, workload: Workload): Call {
  const call = build({
    primary: tracedAttempt("primary", 0, workload.primary),
    fallback: tracedAttempt("fallback", 1, workload.fallback),
  });
  return (input) => {
    const attributes = {
      [Attr.operation]: Operation.call,
      [Attr.toolName]: "get_price",
      [Attr.toolVersion]: "1",
      [Attr.effect]: "read",
      [Attr.budgetMs]: 10_000,
      [Attr.policy]: "0123456789abcdef0123456789abcdef",
      [Attr.toolArguments]: JSON.stringify(input),
    };
    return tracer.startActiveSpan("execute_tool get_price", { attributes }, async (span) => {
      const data = await call(input);
      const fellBack = data?.source === "fallback";
      span.setAttributes({
        [Attr.outcome]: "ok",
        [Attr.completeness]: 1,
        [Attr.stale]: false,
        [Attr.servedBy]: data?.source,
        [Attr.fallbackActivated]: fellBack,
        [Attr.fallbackServed]: fellBack,
        [Attr.toolResult]: JSON.stringify(data),
        [Attr.modelOutput]: JSON.stringify({ status: "ok", data }),
      });
      span.end();
      return data;
    });
  };
}

function tracedAttempt(
  strategy: string,
  tier: number,
  run: Workload["primary"],
): Workload["primary"] {
  const name = `attempt ${strategy}`;
  const attributes = {
    [Attr.attemptTool]: "get_price",
    [Attr.strategy]: strategy,
    [Attr.tier]: tier,
    [Attr.attempt]: 1,
    [Attr.timeoutMs]: TIMEOUT_MS,
  };
  return (input) =>
    tracer.startActiveSpan(name, { attributes }, async (span) => {
      try {
        const data = await run(input);
        span.setAttributes({ [Attr.outcome]: "ok", [Attr.completeness]: 1 });
        return data;
      } catch (error) {
        span.setAttributes({
          [Attr.outcome]: "failed",
          [Attr.completeness]: 0,
          [Attr.failure]: "permanent",
          [Attr.errorType]: "Error",
        });
        if (error instanceof Error) {
          span.setStatus({ code: SpanStatusCode.ERROR, message: error.message });
          span.recordException(error);
        }
        throw error;
      } finally {
        span.end();
      }
    });
}
