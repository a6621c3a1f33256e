import { Attr, Operation } from "@belay/sdk/conventions";
import type { Random } from "./random.ts";

export const SPANS_PER_TRACE = 20;
const STEPS = 4;
const AGENTS = ["pricing", "support", "booking"];

export interface TraceShape {
  tools?: number;
  /** The length of each prompt and of each tool's result. */
  payloadChars?: number;
}

export interface BenchSpan {
  traceId: string;
  spanId: string;
  parentSpanId: string;
  name: string;
  startMs: number;
  durationMs: number;
  failed: boolean;
  attributes: Record<string, string | number | boolean>;
}

/** One run of four steps, three of whose calls fall back. Children come before their parents. */
export function agentTrace(
  random: Random,
  traceId: string,
  startMs: number,
  { tools = 20, payloadChars }: TraceShape = {},
): BenchSpan[] {
  const spans: BenchSpan[] = [];
  const add = (
    parentSpanId: string,
    name: string,
    attributes: BenchSpan["attributes"],
    failed = false,
  ) => {
    const times = { startMs: startMs + 200 * spans.length, durationMs: 5 * 400 ** random.next() };
    const spanId = random.hex(8);
    spans.push({ traceId, spanId, parentSpanId, name, ...times, failed, attributes });
    return spanId;
  };
  const message = (role: string, length: number) =>
    JSON.stringify([{ role, parts: [{ type: "text", content: random.prose(length) }] }]);

  const agent = random.pick(AGENTS);
  const identity = {
    [Attr.agentName]: agent,
    [Attr.sessionId]: `session-${random.hex(6)}`,
    [Attr.userId]: `user-${random.below(10_000)}`,
  };
  const run = add("", `invoke_agent ${agent}`, {
    [Attr.operation]: Operation.run,
    ...identity,
    [Attr.runOutcome]: "completed",
    [Attr.inputMessages]: message("user", 120),
    [Attr.outputMessages]: message("assistant", 300),
  });

  for (let number = 1; number <= STEPS; number++) {
    const step = add(run, `step ${number}`, { [Attr.step]: number });
    add(step, "chat small", {
      [Attr.operation]: Operation.model,
      [Attr.provider]: "acme",
      [Attr.requestModel]: "small",
      [Attr.inputTokens]: 500 + random.below(4000),
      [Attr.outputTokens]: 20 + random.below(400),
      [Attr.inputMessages]: message("user", payloadChars ?? 850),
      [Attr.outputMessages]: message("assistant", 200),
    });

    const tool = `lookup_${random.below(tools)}`;
    const strategies = number < STEPS ? ["api", "cache"] : ["api"];
    const fellBack = strategies.length > 1;
    const call = add(step, `execute_tool ${tool}`, {
      [Attr.operation]: Operation.call,
      ...identity,
      [Attr.toolName]: tool,
      [Attr.toolCallId]: `call_${random.hex(8)}`,
      [Attr.toolArguments]: JSON.stringify({ query: random.prose(80) }),
      [Attr.toolResult]: JSON.stringify({ text: random.prose(payloadChars ?? 720) }),
      [Attr.effect]: "read",
      [Attr.outcome]: "ok",
      [Attr.completeness]: 1,
      [Attr.fallbackActivated]: fellBack,
      [Attr.fallbackServed]: fellBack,
      [Attr.servedBy]: fellBack ? "cache" : "api",
    });
    for (const [tier, strategy] of strategies.entries()) {
      const failed = fellBack && tier === 0;
      const attributes = {
        [Attr.attemptTool]: tool,
        [Attr.strategy]: strategy,
        [Attr.tier]: tier,
        [Attr.attempt]: 1,
        [Attr.timeoutMs]: 2000,
        [Attr.outcome]: failed ? "failed" : "ok",
        [Attr.completeness]: failed ? 0 : 1,
        ...(failed && { [Attr.failure]: "transient", [Attr.errorType]: "503" }),
      };
      add(call, `attempt ${strategy}`, attributes, failed);
    }
  }
  return spans.reverse();
}
