import {
  Attr,
  FAILURE_MODES,
  Operation,
  OUTCOMES,
  RUN_OUTCOMES,
  SKIP_EVENT,
  SKIP_REASONS,
} from "@belay/sdk/conventions";
import type { CallFact } from "../facts.ts";
import { INPUT_LIMITS } from "../limits.ts";
import type { Span } from "../protobuf/read-span.ts";
import { asBoolean, asCount, asLabel, asNumber, asWord } from "../values.ts";
import type { Dialect, Reading } from "./dialect.ts";
import { subjectOf } from "./gen-ai.ts";
import { hasFailed, runReading, UNNAMED } from "./readings.ts";

const MAX_LISTED = INPUT_LIMITS.listedLabels;
const MAX_WAIT_MS = 2 ** 31 - 1;

/** The spans of Belay's SDK. Its model calls are plain GenAI spans. */
export const belay: Dialect = {
  agentKeys: [Attr.agentName],
  sessionKeys: [Attr.sessionId],
  userKeys: [Attr.userId],

  read(span) {
    const { attributes } = span;
    if (attributes.has(Attr.runOutcome)) return readRun(span);
    if (attributes.has(Attr.outcome) && attributes.get(Attr.operation) === Operation.call) {
      return readCall(span);
    }
    if (attributes.has(Attr.strategy)) return readAttempt(span);
    if (attributes.has(Attr.step) && !attributes.has(Attr.operation)) {
      return { role: "step", step: asCount(attributes.get(Attr.step)) };
    }
    return undefined;
  },
};

function readRun(span: Span): Reading {
  const { attributes } = span;
  const run = runReading(span, subjectOf(span, Operation.run));
  run.outcome = asWord(attributes.get(Attr.runOutcome), RUN_OUTCOMES) ?? run.outcome;
  run.success = asBoolean(attributes.get(Attr.runSuccess));
  run.tags = labelsOf(span, Attr.tags) ?? [];
  return run;
}

function readCall(span: Span): Reading {
  const { attributes } = span;
  return {
    role: "call",
    native: true,
    tool: asLabel(attributes.get(Attr.toolName)) ?? subjectOf(span, Operation.call) ?? UNNAMED,
    toolVersion: asLabel(attributes.get(Attr.toolVersion)) ?? "",
    callId: asLabel(attributes.get(Attr.toolCallId)),
    outcome: outcomeOf(span),
    failure: asWord(attributes.get(Attr.failure), FAILURE_MODES),
    completeness: asNumber(attributes.get(Attr.completeness), 1),
    isWrite: attributes.get(Attr.effect) === "write",
    stale: asBoolean(attributes.get(Attr.stale)) ?? false,
    fallbackActivated: asBoolean(attributes.get(Attr.fallbackActivated)) ?? false,
    fallbackServed: asBoolean(attributes.get(Attr.fallbackServed)) ?? false,
    servedBy: asLabel(attributes.get(Attr.servedBy)),
    servingFallbacks: labelsOf(span, Attr.servingFallbacks),
    policy: asLabel(attributes.get(Attr.policy)),
    skips: skipsOf(span),
  };
}

function readAttempt(span: Span): Reading {
  const { attributes } = span;
  return {
    role: "attempt",
    tool: asLabel(attributes.get(Attr.attemptTool)),
    strategy: asLabel(attributes.get(Attr.strategy)) ?? UNNAMED,
    tier: asCount(attributes.get(Attr.tier)) ?? 0,
    attempt: asCount(attributes.get(Attr.attempt)) ?? 1,
    outcome: outcomeOf(span),
    failure: asWord(attributes.get(Attr.failure), FAILURE_MODES),
    completeness: asNumber(attributes.get(Attr.completeness), 1),
    hedge: asBoolean(attributes.get(Attr.hedge)) ?? false,
    timeoutMs: asNumber(attributes.get(Attr.timeoutMs), MAX_WAIT_MS),
    backoffMs: asNumber(attributes.get(Attr.backoffMs), MAX_WAIT_MS),
    retryAfterMs: asNumber(attributes.get(Attr.retryAfterMs), MAX_WAIT_MS),
  };
}

function labelsOf({ attributes }: Span, key: string): string[] | undefined {
  if (!attributes.has(key)) return undefined;
  const values = [attributes.get(key)].flat().slice(0, MAX_LISTED);
  const labels = values.flatMap((value) => asLabel(value) ?? []);
  return labels.length > 0 ? labels : undefined;
}

function outcomeOf(span: Span): CallFact["outcome"] {
  return asWord(span.attributes.get(Attr.outcome), OUTCOMES) ?? (hasFailed(span) ? "failed" : "ok");
}

function skipsOf({ events }: Span): CallFact["skips"] {
  const skips = events.flatMap(({ name, attributes }) => {
    if (name !== SKIP_EVENT) return [];
    const strategy = asLabel(attributes.get(Attr.strategy));
    const reason = asWord(attributes.get(Attr.skipReason), SKIP_REASONS);
    return strategy && reason ? { strategy, reason } : [];
  });
  return skips.length > MAX_LISTED ? skips.slice(0, MAX_LISTED) : skips;
}
