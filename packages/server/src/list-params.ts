/** The parameters of the lists of traces, calls and sessions. Nothing here needs Node. */
import { FAILURE_MODES, OUTCOMES, RUN_OUTCOMES, SKIP_REASONS } from "@belay/sdk/conventions";
import { FEEDBACK_FILTERS, STAGES } from "@belay/store/views";
import { z } from "zod";
import { oneOf, optional, pageParams, seriesParams, text } from "./params.ts";

function someOf<const Words extends readonly string[]>(words: Words) {
  const message = `must be one of ${words.join(", ")}, or several with commas between`;
  return z
    .string()
    .refine((list) => list.split(",").every((word) => words.includes(word.trim())), message)
    .transform((list): Words[number][] => {
      const given = list.split(",").map((word) => word.trim());
      return words.filter((word) => given.includes(word));
    });
}

const MS = "must be a number of milliseconds, 0 or more";
const SHARE = "must be a number from 0 to 1";
const GROUP = "must be the id of an error group";
const ms = optional(z.coerce.number(MS).min(0, MS));
const share = optional(z.coerce.number(SHARE).min(0, SHARE).max(1, SHARE));
const flag = optional(z.stringbool("must be true or false"));
const name = optional(text);
const failure = optional(oneOf([...FAILURE_MODES, "unclassified"]));

export const traceFilters = seriesParams.safeExtend({
  q: name,
  tool: name,
  toolVersion: name,
  outcome: optional(someOf(OUTCOMES)),
  fallback: flag,
  fallbackServed: flag,
  stale: flag,
  errorGroup: optional(
    z.coerce
      .number(GROUP)
      .int(GROUP)
      .min(0, GROUP)
      .lt(2 ** 31, GROUP),
  ),
  minCompleteness: share,
  maxCompleteness: share,
  strategy: name,
  stage: optional(oneOf(STAGES)),
  failure,
  failedAs: failure,
  skip: optional(oneOf(SKIP_REASONS)),
  minMs: ms,
  maxMs: ms,
  runOutcome: optional(someOf(RUN_OUTCOMES)),
  success: flag,
  feedback: optional(oneOf(FEEDBACK_FILTERS)),
  failover: flag,
  user: name,
  session: name,
  tag: name,
  withAgent: name,
  attribute: name,
  payload: name,
  order: optional(oneOf(["newest", "oldest"])),
});

export const callFilters = traceFilters.safeExtend({
  attemptMinMs: ms,
  attemptMaxMs: ms,
  attemptMinCompleteness: share,
  attemptMaxCompleteness: share,
});

const { limit, cursor } = pageParams.shape;
export const listParams = traceFilters.safeExtend({ limit, cursor });
export const callsParams = callFilters.safeExtend({ limit, cursor });
