import type { SpanFact } from "@belay/ingest";
import { FAILURE_MODES, OUTCOMES, RUN_OUTCOMES, SKIP_REASONS } from "@belay/sdk/conventions";
import { Packer, Unpacker } from "./packing.ts";
import { checkVersion } from "./version.ts";
import { oneOf } from "./words.ts";

const VERSION = 1;
const ROLES = ["other", "call", "attempt", "model", "step", "run"] as const;
export const SIDES = ["request", "response"] as const;

export interface Preview {
  side: (typeof SIDES)[number];
  spanId: string;
  text: string;
}

/** All that a trace's figures are derived from, so that a later write never parses its spans. */
export interface Skeleton {
  facts: SpanFact[];
  previews: Preview[];
}

/** Text is cleaned on the way in, so what is unpacked is fit for any column. */
export function packSkeleton({ facts, previews }: Skeleton): Uint8Array {
  const out = new Packer(VERSION, 256 + 80 * facts.length);
  out.list(facts, (fact) => packFact(out, fact));
  out.list(previews, ({ side, spanId, text }) => out.text(side).text(spanId).text(text));
  return out.finish();
}

export function unpackSkeleton(bytes: Uint8Array): Skeleton {
  const from = new Unpacker(bytes);
  checkVersion("skeleton", from.version, VERSION);
  return {
    facts: from.list(() => unpackFact(from)),
    previews: from.list(() => ({
      side: oneOf(SIDES, from.text()),
      spanId: from.text(),
      text: from.text(),
    })),
  };
}

function packFact(out: Packer, fact: SpanFact): void {
  out.text(fact.spanId).text(fact.parentSpanId).text(fact.name);
  out.number(fact.startUs).number(fact.durationNs).flag(fact.isError).text(fact.errorMessage);
  out.text(fact.service).text(fact.environment).text(fact.release);
  out.text(fact.agent).text(fact.sessionId).text(fact.userId).text(fact.role);
  switch (fact.role) {
    case "run":
      out.text(fact.outcome).flag(fact.success);
      out.list(fact.tags, (tag) => out.text(tag));
      break;
    case "step":
      out.number(fact.step);
      break;
    case "model":
      out.text(fact.model).number(fact.inputTokens).number(fact.outputTokens);
      break;
    case "call":
      out.text(fact.outcome).text(fact.failure).number(fact.completeness);
      out.flag(fact.native).text(fact.tool).text(fact.toolVersion).text(fact.callId);
      out.flag(fact.isWrite).flag(fact.stale).flag(fact.fallbackActivated);
      out.flag(fact.fallbackServed).text(fact.servedBy).text(fact.policy);
      out.list(fact.skips, (skip) => out.text(skip.strategy).text(skip.reason));
      break;
    case "attempt":
      out.text(fact.outcome).text(fact.failure).number(fact.completeness);
      out.text(fact.tool).text(fact.strategy).number(fact.tier).number(fact.attempt);
      out.flag(fact.hedge).number(fact.timeoutMs).number(fact.backoffMs).number(fact.retryAfterMs);
      break;
  }
}

/** `Object.assign` and not a spread, which would copy every span a second time. */
function unpackFact(from: Unpacker): SpanFact {
  const base = {
    spanId: from.text(),
    parentSpanId: from.optionalText(),
    name: from.text(),
    startUs: from.number(),
    durationNs: from.number(),
    isError: from.flag(),
    errorMessage: from.optionalText(),
    service: from.text(),
    environment: from.text(),
    release: from.text(),
    agent: from.optionalText(),
    sessionId: from.optionalText(),
    userId: from.optionalText(),
  };
  const role = oneOf(ROLES, from.text());
  switch (role) {
    case "other":
      return Object.assign(base, { role });
    case "run":
      return Object.assign(base, {
        role,
        agent: base.agent ?? "",
        outcome: oneOf(RUN_OUTCOMES, from.text()),
        success: from.optionalFlag(),
        tags: from.list(() => from.text()),
      });
    case "step":
      return Object.assign(base, { role, step: from.optionalNumber() });
    case "model":
      return Object.assign(base, {
        role,
        model: from.text(),
        inputTokens: from.number(),
        outputTokens: from.number(),
      });
    case "call":
      return Object.assign(base, unpackVerdict(from), {
        role,
        native: from.flag(),
        tool: from.text(),
        toolVersion: from.text(),
        callId: from.optionalText(),
        isWrite: from.flag(),
        stale: from.flag(),
        fallbackActivated: from.flag(),
        fallbackServed: from.flag(),
        servedBy: from.optionalText(),
        policy: from.optionalText(),
        skips: from.list(() => ({
          strategy: from.text(),
          reason: oneOf(SKIP_REASONS, from.text()),
        })),
      });
    case "attempt":
      return Object.assign(base, unpackVerdict(from), {
        role,
        tool: from.optionalText(),
        strategy: from.text(),
        tier: from.number(),
        attempt: from.number(),
        hedge: from.flag(),
        timeoutMs: from.optionalNumber(),
        backoffMs: from.optionalNumber(),
        retryAfterMs: from.optionalNumber(),
      });
  }
}

function unpackVerdict(from: Unpacker) {
  const outcome = oneOf(OUTCOMES, from.text());
  const failure = from.optionalText();
  return {
    outcome,
    failure: failure === undefined ? undefined : oneOf(FAILURE_MODES, failure),
    completeness: from.optionalNumber(),
  };
}
