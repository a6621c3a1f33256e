/** What the mappers of other instrumentations have in common. */
import { Attr } from "@belay/sdk/conventions";
import type { Span } from "../protobuf/read-span.ts";
import { asCount, asLabel, clip, firstOf, MAX_ERROR_LENGTH } from "../values.ts";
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

/** A call with one implied attempt. `error` is that of a failure recorded in its result. */
export function callReading(
  span: Span,
  call: { tool: string | undefined; callId?: string; failed?: boolean; error: string | undefined },
): CallReading {
  const reading: CallReading = {
    role: "call",
    native: false,
    tool: call.tool ?? asLabel(span.name) ?? UNNAMED,
    toolVersion: "",
    callId: call.callId,
    outcome: call.failed || call.error !== undefined || hasFailed(span) ? "failed" : "ok",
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
  if (call.error && !span.status.message) reading.errorMessage = clip(call.error, MAX_ERROR_LENGTH);
  return reading;
}
