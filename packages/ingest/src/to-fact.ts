import { Attr } from "@belay/sdk/conventions";
import { ZERO_SPAN_ID } from "./check-span.ts";
import type { Reading } from "./dialects/dialect.ts";
import { DIALECTS } from "./dialects/index.ts";
import type { SpanFact } from "./facts.ts";
import type { AttributeMap } from "./protobuf/attribute-map.ts";
import type { Span } from "./protobuf/read-span.ts";
import { asLabel, clip, firstOf, MAX_ERROR_LENGTH } from "./values.ts";

const AGENT_KEYS = DIALECTS.flatMap((dialect) => dialect.agentKeys ?? []);
const SESSION_KEYS = DIALECTS.flatMap((dialect) => dialect.sessionKeys ?? []);
const USER_KEYS = DIALECTS.flatMap((dialect) => dialect.userKeys ?? []);

/** Holds the place of another role's field. V8 reads objects fastest when all have one shape. */
const NONE: unknown = undefined;

export type Deployment = Pick<SpanFact, "service" | "environment" | "release">;

export function deploymentOf(resource: AttributeMap): Deployment {
  return {
    service: asLabel(resource.get(Attr.serviceName)) ?? "",
    environment: firstOf(resource, [Attr.environment, "deployment.environment"], asLabel) ?? "",
    release: asLabel(resource.get(Attr.release)) ?? "",
  };
}

export function toFact(span: Span, deployment: Deployment): SpanFact {
  const { attributes, parentSpanId } = span;
  const hasParent =
    parentSpanId !== "" && parentSpanId !== ZERO_SPAN_ID && parentSpanId !== span.spanId;
  const base = {
    spanId: span.spanId,
    parentSpanId: hasParent ? parentSpanId : undefined,
    name: clip(span.name),
    startUs: Number(span.startNs / 1000n),
    durationNs: Math.max(0, Number(span.endNs - span.startNs)),
    isError: span.status.code === "error",
    errorMessage: errorMessageOf(span),
    service: deployment.service,
    environment: deployment.environment,
    release: deployment.release,
    agent: firstOf(attributes, AGENT_KEYS, asLabel),
    sessionId: firstOf(attributes, SESSION_KEYS, asLabel),
    userId: firstOf(attributes, USER_KEYS, asLabel),
    role: NONE,
    outcome: NONE,
    success: NONE,
    tags: NONE,
    step: NONE,
    model: NONE,
    inputTokens: NONE,
    outputTokens: NONE,
    failure: NONE,
    completeness: NONE,
    native: NONE,
    tool: NONE,
    toolVersion: NONE,
    callId: NONE,
    isWrite: NONE,
    stale: NONE,
    fallbackActivated: NONE,
    fallbackServed: NONE,
    servedBy: NONE,
    servingFallbacks: NONE,
    policy: NONE,
    skips: NONE,
    strategy: NONE,
    tier: NONE,
    attempt: NONE,
    hedge: NONE,
    timeoutMs: NONE,
    backoffMs: NONE,
    retryAfterMs: NONE,
  };

  // `Object.assign` fills the one object; spreading two into a third costs several times more.
  const reading = readRole(span);
  if (reading.role !== "run") return Object.assign(base, reading);
  const agent = base.agent ?? reading.agent ?? namedService(base.service) ?? base.name;
  return Object.assign(base, reading, { agent });
}

function readRole(span: Span): Reading {
  for (const dialect of DIALECTS) {
    const reading = dialect.read(span);
    if (reading) return reading;
  }
  return { role: "other" };
}

/** OpenTelemetry SDKs call a service that was given no name "unknown_service:<program>". */
function namedService(service: string): string | undefined {
  return service === "" || service.startsWith("unknown_service") ? undefined : service;
}

function errorMessageOf({ status, events }: Span): string | undefined {
  const message =
    status.message ||
    events.findLast((event) => event.name === "exception")?.attributes.get("exception.message");
  return typeof message === "string" && message ? clip(message, MAX_ERROR_LENGTH) : undefined;
}
