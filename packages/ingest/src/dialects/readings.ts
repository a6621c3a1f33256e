/** What the mappers of other instrumentations have in common. */
import { Attr } from "@belay/sdk/conventions";
import type { AttributeMap } from "../protobuf/attribute-map.ts";
import type { Span } from "../protobuf/read-span.ts";
import { asCount, asLabel, firstOf } from "../values.ts";
import type { CallReading, ModelReading, RunReading } from "./dialect.ts";

export const UNNAMED = "unknown";

export function hasFailed({ status, attributes }: Span): boolean {
  return status.code === "error" || attributes.has(Attr.errorType);
}

export function runReading(span: Span, agent: string | undefined): RunReading {
  const outcome = hasFailed(span) ? "failed" : "completed";
  return { role: "run", agent, outcome, success: undefined, tags: [] };
}

export interface ModelKeys {
  model: string[];
  input: string[];
  output: string[];
}

export function modelReading({ attributes }: Span, keys: ModelKeys): ModelReading {
  return {
    role: "model",
    model: firstOf(attributes, keys.model, asLabel) ?? UNNAMED,
    inputTokens: firstOf(attributes, keys.input, asCount) ?? 0,
    outputTokens: firstOf(attributes, keys.output, asCount) ?? 0,
  };
}

/** A call with one implied attempt. */
export function callReading(
  span: Span,
  call: { tool: string | undefined; callId?: string; failed?: boolean },
): CallReading {
  return {
    role: "call",
    native: false,
    tool: call.tool ?? asLabel(span.name) ?? UNNAMED,
    toolVersion: "",
    callId: call.callId,
    outcome: call.failed || hasFailed(span) ? "failed" : "ok",
    failure: undefined,
    completeness: undefined,
    isWrite: false,
    stale: false,
    fallbackActivated: false,
    fallbackServed: false,
    servedBy: undefined,
    policy: undefined,
    skips: [],
  };
}

/**
 * Rebuilds messages that were flattened into attributes. `pattern` captures a message's index,
 * and then "role" if the key holds its role rather than its text.
 */
export function flattenedMessages(attributes: AttributeMap, pattern: RegExp): unknown[] {
  const messages = new Map<number, { role?: unknown; parts: unknown[] }>();
  for (const key of attributes.keys()) {
    const [, index, role] = pattern.exec(key) ?? [];
    if (index === undefined) continue;
    const message = messages.get(Number(index)) ?? { parts: [] };
    messages.set(Number(index), message);
    if (role) message.role = attributes.get(key);
    else message.parts.push(attributes.get(key));
  }
  return [...messages].sort(([a], [b]) => a - b).map(([, message]) => message);
}
