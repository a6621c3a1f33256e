import { RUN_OUTCOMES } from "@belay/sdk/conventions";
import type { FeedbackView, SpanView, TraceDetail } from "@belay/store/views";
import { z } from "zod";
import { count, instant, textOrNull } from "./common.ts";

export const traceSummary = z.object({
  traceId: z.string(),
  name: z.string(),
  agent: textOrNull,
  service: z.string(),
  environment: z.string(),
  release: z.string(),
  sessionId: textOrNull,
  userId: textOrNull,
  tags: z.array(z.string()),
  request: textOrNull,
  response: textOrNull,
  startedAt: instant,
  durationMs: z.number(),
  outcome: z.enum(RUN_OUTCOMES).nullable(),
  success: z.boolean().nullable().describe("From the latest feedback, or else the output check."),
  hasRoot: z.boolean(),
  spanCount: count,
  errorSpans: count,
  steps: count,
  toolCalls: count,
  failedCalls: count,
  unknownCalls: count,
  partialCalls: count,
  fallbackCalls: count,
  modelCalls: count,
  inputTokens: count,
  outputTokens: count,
});

export const feedback = z
  .object({
    id: z.string(),
    success: z.boolean(),
    comment: textOrNull,
    actor: textOrNull,
    at: instant,
  })
  .meta({ id: "Feedback" }) satisfies z.ZodType<FeedbackView>;

const attributes = z.record(z.string(), z.unknown());

const span = z.object({
  spanId: z.string(),
  parentSpanId: textOrNull,
  name: z.string(),
  kind: z.enum(["unspecified", "internal", "server", "client", "producer", "consumer"]),
  startTimeUnixNano: z.string(),
  endTimeUnixNano: z.string(),
  status: z.object({ code: z.enum(["unset", "ok", "error"]), message: z.string() }),
  attributes,
  events: z.array(z.object({ name: z.string(), timeUnixNano: z.string(), attributes })),
  links: z.array(z.object({ traceId: z.string(), spanId: z.string(), attributes })),
  resource: attributes,
  scope: z.object({ name: z.string(), version: z.string() }),
  fact: z
    .object({ role: z.enum(["run", "step", "model", "call", "attempt", "other"]) })
    .describe("Belay's reading of the span. Its other fields depend on the role, and may change."),
}) satisfies z.ZodType<Record<keyof SpanView, unknown>>;

export const traceDetail = traceSummary.extend({
  spans: z.array(span),
  feedback: z.array(feedback),
}) satisfies z.ZodType<Omit<TraceDetail, "spans">>;
