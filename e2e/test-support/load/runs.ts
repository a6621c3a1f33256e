import { createHash } from "node:crypto";

export const MINUTE_MS = 60_000;
/** The runs are spread over these three hours, which have a midnight in them. */
export const FIRST_MS = Date.parse("2026-03-01T22:30:00Z");
export const LAST_MS = FIRST_MS + 180 * MINUTE_MS;

export const AGENTS = ["support", "billing", "research"];
const TOOLS = ["get_price", "find_order", "search"];
const OUTCOMES = ["ok", "ok", "ok", "partial", "failed"];

/** What a span says, in the few terms that a recount needs. */
export interface SpanFacts {
  traceId: string;
  spanId: string;
  parentSpanId: string;
  startMs: number;
  durationMs: number;
  isError: boolean;
  payloadBytes: number;
  kind: "run" | "model" | "call" | "attempt";
  /** The agent, model or tool. */
  name: string;
  outcome?: string;
  tier?: number;
  tokens?: number;
}

export const keyOf = ({ traceId, spanId }) => `${traceId}/${spanId}`;

/** One agent run, children first, as exporters send it. Only its last span names the agent. */
export function makeRun(random: () => number, payloadBytes: number): SpanFacts[] {
  const below = (limit) => Math.floor(random() * limit);
  const pick = (choices) => choices[below(choices.length)];
  const hex = (digits) => Array.from({ length: digits }, () => below(16).toString(16)).join("");
  const traceId = hex(32);
  const runStartMs = FIRST_MS + below(LAST_MS - FIRST_MS - MINUTE_MS);
  const span = (parentSpanId, facts): SpanFacts => ({
    traceId,
    spanId: hex(16),
    parentSpanId,
    startMs: runStartMs + below(MINUTE_MS),
    durationMs: 1 + below(2000),
    isError: facts.outcome === "failed",
    payloadBytes: 0,
    ...facts,
  });

  const run = span("", { kind: "run", name: pick(AGENTS), startMs: runStartMs });
  // A few are long enough for the server to keep their trees between writes.
  const steps = below(50) === 0 ? 60 : 1 + below(6);
  const children = Array.from({ length: steps }, () => {
    const tokens = 1 + below(900);
    const model = span(run.spanId, { kind: "model", name: "small", tokens, payloadBytes });
    const [name, outcome, tier] = [pick(TOOLS), pick(OUTCOMES), below(2)];
    const call = span(run.spanId, { kind: "call", name, outcome, tier });
    const attempts = [...Array(tier).fill("failed"), outcome].map((outcome, tier) =>
      span(call.spanId, { kind: "attempt", name, outcome, tier }),
    );
    return [model, ...attempts, call];
  });
  return [...children.flat(), run];
}

const ATTRIBUTES = {
  run: ({ name }) => ({ "gen_ai.operation.name": "invoke_agent", "gen_ai.agent.name": name }),
  model: ({ name, tokens }) => ({
    "gen_ai.operation.name": "chat",
    "gen_ai.request.model": name,
    "gen_ai.usage.input_tokens": tokens,
  }),
  call: ({ name, outcome, tier }) => ({
    "gen_ai.operation.name": "execute_tool",
    "gen_ai.tool.name": name,
    "belay.outcome": outcome,
    "belay.fallback.activated": tier > 0,
  }),
  attempt: ({ name, outcome, tier }) => ({
    "belay.tool": name,
    "belay.strategy": `tier-${tier}`,
    "belay.tier": tier,
    "belay.attempt": 1,
    "belay.outcome": outcome,
  }),
};

const VALUES = {
  string: (stringValue) => ({ stringValue }),
  number: (value) => ({ intValue: `${value}` }),
  boolean: (boolValue) => ({ boolValue }),
  object: (bytes) => ({ bytesValue: bytes.toString("base64") }),
};

/** The span in OTLP/JSON. Its payload follows from its id, and hardly compresses. */
export function toOtlp(facts: SpanFacts) {
  const { traceId, spanId, parentSpanId, kind, name, startMs, durationMs, payloadBytes } = facts;
  const attributes = ATTRIBUTES[kind](facts);
  if (payloadBytes > 0) {
    const hash = createHash("shake128", { outputLength: payloadBytes });
    const noise = hash.update(spanId).digest();
    // No ASCII, or now and then it would spell "pwd=" and be redacted.
    for (let at = 0; at < noise.length; at++) noise[at] |= 0x80;
    attributes.payload = noise;
  }
  return {
    traceId,
    spanId,
    ...(parentSpanId && { parentSpanId }),
    name: `${kind} ${name}`,
    startTimeUnixNano: `${startMs}000000`,
    endTimeUnixNano: `${startMs + durationMs}000000`,
    attributes: Object.entries(attributes).map(([key, value]) => ({
      key,
      value: VALUES[typeof value](value),
    })),
    status: { code: facts.isError ? 2 : 1 },
  };
}
