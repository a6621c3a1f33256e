/** The tuner's settings as search parameters, for the API and the pages alike. */
import type { Settings } from "@belay/insights/tuner";
import { z } from "zod";
import { optional, text, toolParams } from "./params.ts";

const MS = { min: 1, max: 86_400_000, whole: true };

/** Past these a replay would take long, and no chain needs them. */
export const LIMITS = {
  budgetMs: MS,
  timeoutMs: MS,
  attempts: { min: 1, max: 10, whole: true },
  baseDelayMs: { ...MS, min: 0 },
  minCompleteness: { min: 0, max: 1, whole: false },
};

function within({ min, max, whole }: typeof MS) {
  const error = `must be a ${whole ? "whole " : ""}number from ${min} to ${max}`;
  return z
    .string()
    .trim()
    .regex(whole ? /^\d+$/ : /^\d*\.?\d+(e-\d+)?$/, error)
    .transform(Number)
    .pipe(z.number().min(min, error).max(max, error));
}

const flag = z.stringbool({ truthy: ["true"], falsy: ["false"], error: "must be true or false" });

function byTier<Setting extends z.ZodType>(setting: Setting) {
  return optional(
    text
      .transform((list): unknown[] => list.split(","))
      .pipe(z.array(optional(setting)))
      .describe(
        "A value for each strategy, in order, with commas between. A blank changes nothing.",
      ),
  );
}

export const settingsParams = z.object({
  policy: optional(text).describe("The hash of a policy. That of the latest call by default."),
  budgetMs: optional(within(LIMITS.budgetMs)),
  timeoutMs: byTier(within(LIMITS.timeoutMs)),
  attempts: byTier(within(LIMITS.attempts)),
  baseDelayMs: byTier(within(LIMITS.baseDelayMs)),
  retryTimeouts: byTier(flag),
  minCompleteness: byTier(within(LIMITS.minCompleteness)),
});

export const tuningParams = toolParams.safeExtend({
  ...settingsParams.shape,
  recommend: optional(flag).describe("Also search for better settings."),
});

export function settingsIn(params: z.output<typeof settingsParams>): Settings {
  const { budgetMs, timeoutMs, attempts, baseDelayMs, retryTimeouts, minCompleteness } = params;
  const lists = [timeoutMs, attempts, baseDelayMs, retryTimeouts, minCompleteness];
  const length = Math.max(...lists.map((list) => list?.length ?? 0));
  const strategies = Array.from({ length }, (_, tier) => ({
    timeoutMs: timeoutMs?.[tier],
    attempts: attempts?.[tier],
    baseDelayMs: baseDelayMs?.[tier],
    retryTimeouts: retryTimeouts?.[tier],
    minCompleteness: minCompleteness?.[tier],
  }));
  return { budgetMs, strategies };
}
