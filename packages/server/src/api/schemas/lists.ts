import { FAILURE_MODES, OUTCOMES, SKIP_REASONS } from "@belay/sdk/conventions";
import type { CallPage, ListCount, SessionPage, TracePage } from "@belay/store/views";
import { z } from "zod";
import { count, echoedRange, instant, nextCursor, textOrNull } from "./common.ts";
import { traceSummary } from "./traces.ts";

const outcome = z.enum(OUTCOMES);
const failure = z.enum(FAILURE_MODES).nullable();

export const callSummary = z.object({
  traceId: z.string(),
  spanId: z.string(),
  tool: z.string(),
  toolVersion: z.string(),
  agent: z.string(),
  environment: z.string(),
  release: z.string(),
  sessionId: textOrNull,
  request: textOrNull,
  step: count.nullable(),
  startedAt: instant,
  durationMs: z.number(),
  outcome,
  failure,
  completeness: z.number().nullable(),
  stale: z.boolean(),
  fallbackActivated: z.boolean(),
  fallbackServed: z.boolean(),
  servedBy: textOrNull,
  errorGroup: textOrNull,
  errorGroupId: count.nullable(),
  attempts: z.array(z.object({ strategy: z.string(), outcome, failure })),
  skips: z.array(z.object({ strategy: z.string(), reason: z.enum(SKIP_REASONS) })),
});

export const sessionSummary = z.object({
  sessionId: z.string(),
  agent: textOrNull,
  userId: textOrNull,
  request: textOrNull,
  startedAt: instant,
  lastTraceAt: instant,
  traces: count,
  failedTraces: count,
  toolCalls: count,
  failedCalls: count,
  unknownCalls: count,
  partialCalls: count,
  fallbackCalls: count,
  inputTokens: count,
  outputTokens: count,
});

const page = echoedRange.extend({
  nextCursor,
  scanStoppedAt: instant
    .nullable()
    .describe(
      "Where a scan met its limit before the page was full. `nextCursor` goes on from there.",
    ),
});

export const tracePage = page.extend({
  traces: z.array(traceSummary),
}) satisfies z.ZodType<TracePage>;
export const callPage = page.extend({ calls: z.array(callSummary) }) satisfies z.ZodType<CallPage>;
export const sessionPage = page.extend({
  sessions: z.array(sessionSummary),
}) satisfies z.ZodType<SessionPage>;

export const listCount = echoedRange.extend({
  count,
  exact: z.boolean().describe("False when counting stopped at a limit."),
}) satisfies z.ZodType<ListCount>;
