import type { SpanFact } from "@belay/ingest";
import { RUN_OUTCOMES } from "@belay/sdk/conventions";
import {
  packAttempt,
  packSkips,
  packVerdict,
  unpackAttempt,
  unpackSkips,
  unpackVerdict,
} from "./fact-parts.ts";
import { Packer, Unpacker } from "./packing.ts";
import { checkVersion } from "./version.ts";
import { oneOf } from "./words.ts";

const VERSION = 1;
const ROLES = ["other", "call", "attempt", "model", "step", "run"] as const;

/** All that a chunk's figures are derived from, so that a later write never parses its spans. */
export type Skeleton = SpanFact[];

/** Every fact comes back exactly, so a later write takes back just what an earlier one counted. */
export function packSkeleton(facts: Skeleton): Uint8Array {
  const out = new Packer(VERSION);
  const originUs = facts.reduce((us, fact) => Math.min(us, fact.startUs), Number.MAX_VALUE);
  return out
    .number(originUs)
    .list(facts, (fact) => packFact(out, fact, originUs))
    .finish();
}

/** Also reads several skeletons end to end, as one. */
export function unpackSkeleton(bytes: Uint8Array): Skeleton {
  const parts: Skeleton[] = [];
  let rest = bytes;
  do {
    const from = new Unpacker(rest);
    checkVersion("skeleton", from.version, VERSION);
    const originUs = from.number();
    parts.push(from.list(() => unpackFact(from, originUs)));
    rest = from.rest();
  } while (rest.length > 0);
  return parts.flat();
}

function packFact(out: Packer, fact: SpanFact, originUs: number): void {
  out.id(fact.spanId).id(fact.parentSpanId).text(fact.name);
  out
    .number(fact.startUs - originUs)
    .number(fact.durationNs)
    .flag(fact.isError)
    .text(fact.errorMessage);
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
      packVerdict(out, fact);
      out.flag(fact.native).text(fact.tool).text(fact.toolVersion).text(fact.callId);
      out.flag(fact.isWrite).flag(fact.stale).flag(fact.fallbackActivated);
      out.flag(fact.fallbackServed).text(fact.servedBy).text(fact.policy);
      packSkips(out, fact);
      out.list(fact.servingFallbacks ?? [], (strategy) => out.text(strategy));
      break;
    case "attempt":
      packAttempt(out, fact);
      out.text(fact.tool);
      break;
  }
}

const unlessEmpty = (list: string[]) => (list.length > 0 ? list : undefined);

/** `Object.assign` and not a spread, which would copy every span a second time. */
function unpackFact(from: Unpacker, originUs: number): SpanFact {
  const base = {
    spanId: from.id(),
    parentSpanId: from.optionalId(),
    name: from.text(),
    startUs: originUs + from.number(),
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
        skips: unpackSkips(from),
        servingFallbacks: unlessEmpty(from.list(() => from.text())),
      });
    case "attempt":
      return Object.assign(base, unpackAttempt(from), { role, tool: from.optionalText() });
  }
}
