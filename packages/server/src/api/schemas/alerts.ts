import { OBJECTIVE_KINDS, OBJECTIVE_METRICS } from "@belay/insights/objectives";
import {
  ALERT_ENDINGS,
  type AlertView,
  DESTINATION_KINDS,
  type DestinationView,
  type ObjectiveView,
} from "@belay/store/views";
import { z } from "zod";
import { oneOf } from "../../params.ts";
import { count, instant, textOrNull } from "./common.ts";

const TARGET = "must be a share above 0 and below 1, such as 0.995";
const THRESHOLD = "must be a number of milliseconds, above 0 and at most a day";
const AGE = "must be a whole number of minutes, from 1 to 43200 (30 days)";
const ADDRESS = "must be an http or https URL, without a user name or password";

const label = (max: number) =>
  z
    .string("must be text")
    .trim()
    .min(1, "must not be blank")
    .max(max, `must be at most ${max} characters`);
const flag = z.boolean("must be true or false").default(false);
const queues = z
  .array(label(200))
  .max(100, "must name at most 100 queues")
  .default([])
  .describe("Empty for every queue.");

export const objectiveInput = z
  .strictObject({
    kind: oneOf(OBJECTIVE_KINDS),
    name: label(200),
    metric: oneOf(OBJECTIVE_METRICS),
    target: z
      .number(TARGET)
      .gt(0, TARGET)
      .lt(1, TARGET)
      .describe("The most for fallback_rate, and the least for the others."),
    thresholdMs: z
      .number(THRESHOLD)
      .gt(0, THRESHOLD)
      .max(86_400_000, THRESHOLD)
      .nullable()
      .default(null),
  })
  .refine(({ metric, thresholdMs }) => (metric === "latency") === (thresholdMs !== null), {
    path: ["thresholdMs"],
    error: "must be given for latency, and for no other metric",
  });

function isPlainHttp(text: string): boolean {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  return url !== undefined && /^https?:$/.test(url.protocol) && !url.username && !url.password;
}

export const destinationInput = z
  .strictObject({
    kind: oneOf(DESTINATION_KINDS),
    name: label(100),
    url: label(2000)
      .refine(isPlainHttp, ADDRESS)
      .transform((url) => new URL(url).href),
    alerts: flag,
    review: flag,
    handoffs: z.strictObject({ queues }).nullable().default(null),
    overdue: z
      .strictObject({ queues, afterMinutes: z.int(AGE).min(1, AGE).max(43_200, AGE) })
      .nullable()
      .default(null),
  })
  .refine(({ alerts, review, handoffs, overdue }) => alerts || review || handoffs || overdue, {
    error: "must subscribe to at least one of alerts, review, handoffs and overdue",
  });

const figure = z.number().nullable();
const subject = { id: z.string(), kind: z.enum(OBJECTIVE_KINDS), name: z.string() };

const objective = z.object({
  ...subject,
  metric: z.enum(OBJECTIVE_METRICS),
  target: z.number(),
  thresholdMs: figure,
  description: z.string(),
  events: count.describe("Calls or runs in 30 days."),
  attainment: figure.describe("Over 30 days, to set beside the target."),
  budgetLeft: figure.describe("1 when untouched, and below 0 when overspent."),
  burnRate1h: figure.describe("At 1, the budget lasts exactly 30 days."),
  burnRate6h: figure,
  firingSince: instant.nullable(),
}) satisfies z.ZodType<ObjectiveView>;

const alert = z.object({
  ...subject,
  objectiveId: textOrNull.describe("Null for a silent agent."),
  title: z.string(),
  reason: z.string(),
  firedAt: instant,
  endedAt: instant.nullable(),
  ending: z.enum(ALERT_ENDINGS).nullable(),
  path: z.string().describe("Of the dashboard's page about it."),
}) satisfies z.ZodType<AlertView>;

const ofQueues = z.object({ queues: z.array(z.string()) });

const destination = z.object({
  id: z.string(),
  kind: z.enum(DESTINATION_KINDS),
  name: z.string(),
  maskedUrl: z.string(),
  alerts: z.boolean(),
  review: z.boolean(),
  handoffs: ofQueues.nullable(),
  overdue: ofQueues.extend({ afterMinutes: count }).nullable(),
  waiting: count,
  retryAt: instant.nullable(),
  lastDelivery: z.object({ at: instant, type: z.string(), error: textOrNull }).nullable(),
}) satisfies z.ZodType<DestinationView>;

export const objectiveList = z.object({ objectives: z.array(objective) });
export const alertList = z.object({ alerts: z.array(alert) });
export const destinationList = z.object({ destinations: z.array(destination) });
export const identified = z.object({ id: z.string() });
export const addedDestination = identified.extend({
  secret: textOrNull.describe("Signs a webhook's messages. It is never shown again."),
});
