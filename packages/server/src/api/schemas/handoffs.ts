import { FAILURE_MODES, OUTCOMES } from "@belay/sdk/conventions";
import { ENTRY_KINDS, RESOLUTIONS } from "@belay/sdk/protocol";
import {
  HANDOFF_EVENTS,
  HANDOFF_OUTCOMES,
  HANDOFF_STATES,
  type HandoffDetail,
  type HandoffPage,
  type HandoffQueues,
  type RetryPage,
} from "@belay/store/views";
import { z } from "zod";
import { count, instant, nextCursor, textOrNull } from "./common.ts";

const resolution = z.enum(RESOLUTIONS).nullable();

const pendingCall = z.object({
  id: z.guid(),
  kind: z.enum(ENTRY_KINDS),
  tool: z.string(),
  toolVersion: z.string(),
  queue: z.string(),
  arguments: z
    .unknown()
    .describe("Parsed where that loses nothing; else the same as argumentsText."),
  argumentsText: z.string(),
  key: z.string(),
  request: textOrNull,
  failure: z.object({ mode: z.enum(FAILURE_MODES), message: z.string() }).nullable(),
  agent: textOrNull,
  sessionId: textOrNull,
  userId: textOrNull,
  traceId: textOrNull,
  spanId: textOrNull,
  createdAt: instant,
  outcomeKnown: z.boolean(),
  guarded: z.boolean(),
  holdMs: z.number(),
});

const handoff = pendingCall.extend({
  state: z.enum(HANDOFF_STATES),
  outcome: z.enum(HANDOFF_OUTCOMES),
  claimedBy: textOrNull,
  claimedAt: instant.nullable(),
  resolution,
  resolvedBy: textOrNull.describe("Null on a resolved handoff means Belay itself."),
  resolvedAt: instant.nullable(),
  supersededAt: instant.nullable().describe("When the same write succeeded in a later call."),
  contradicted: z.boolean().describe("A late result says the opposite of the resolution."),
});

export const handoffPage = z.object({
  handoffs: z.array(handoff),
  nextCursor,
}) satisfies z.ZodType<HandoffPage>;

export const handoffDetail = handoff
  .extend({
    earlierCalls: z.array(
      z.object({
        tool: z.string(),
        arguments: z.string(),
        outcome: z.enum(OUTCOMES),
        result: z.string().optional(),
      }),
    ),
    history: z.array(
      z.object({
        at: instant,
        kind: z.enum(HANDOFF_EVENTS),
        actor: textOrNull,
        resolution,
        text: textOrNull,
      }),
    ),
  })
  .meta({ id: "Handoff" }) satisfies z.ZodType<HandoffDetail>;

export const handoffQueues = z.object({
  queues: z.array(z.object({ queue: z.string(), open: count, claimed: count, oldestAt: instant })),
  queuedRetries: count,
}) satisfies z.ZodType<HandoffQueues>;

export const retryPage = z.object({
  retries: z.array(
    pendingCall.extend({
      dueAt: instant,
      expiresAt: instant,
      round: count,
      needsContext: z.boolean(),
    }),
  ),
  nextCursor,
}) satisfies z.ZodType<RetryPage>;
