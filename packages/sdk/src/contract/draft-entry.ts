import type { Call } from "../chain/call.ts";
import {
  type JournalEntry,
  LONG_HOLD_MS,
  MAX_TEXT_CHARS,
  newEntry,
  SHORT_HOLD_MS,
} from "../journal/entry.ts";
import { isPlainJson, toCanonicalJson } from "../json.ts";
import { node } from "../node-builtins.ts";
import type { CallRequest } from "../tool/call-request.ts";
import { writeBrief } from "./brief.ts";
import { mayTake } from "./contract.ts";

/** Time to record the result after the budget has run out. */
const LEASE_MARGIN_MS = 5000;

export function leaseMsFor(budgetMs: number): number {
  return budgetMs + LEASE_MARGIN_MS;
}

export async function digest(value: unknown): Promise<string> {
  const text = toCanonicalJson(value);
  // Web Crypto gives the same digest, but in Node only after a trip to another thread.
  if (node) return node.crypto.createHash("sha256").update(text).digest("hex").slice(0, 32);
  const bytes = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text));
  return Array.from(new Uint8Array(bytes, 0, 16), (byte) =>
    byte.toString(16).padStart(2, "0"),
  ).join("");
}

/** The journal's record of a call, as it stands when the call starts. Runs the tool's `identity`. */
export async function draftEntry(call: Call, request: CallRequest): Promise<JournalEntry> {
  const { chain, input, context, clock } = call;
  const { policy, definition } = chain;
  const { options, run, given } = request;
  const sessionId = options.sessionId ?? run?.sessionId;
  const identity = definition.identity && checkedIdentity(definition.identity(input, { context }));
  const brief = writeBrief({
    queue: policy.contract.handoffQueue,
    arguments: input,
    run,
    sessionId,
    span: call.trace?.ids,
  });
  const exact =
    mayTake(policy, "queue_retry") && isPlainJson(given) ? JSON.stringify(given) : undefined;
  // Models reuse call ids, so an id means something only within its run and step, or its session.
  const impliedTurn = run ? [run.id, run.steps] : sessionId;
  const turn = options.turn === undefined ? impliedTurn : [sessionId ?? null, options.turn];
  const isDelivery = options.callId !== undefined && turn !== undefined;
  const isGuarded = policy.effect === "write" && policy.contract.declared;
  const delivery = isDelivery ? [turn, options.callId] : undefined;
  const occasion = isGuarded ? delivery : (taskOf(call, sessionId ?? run?.id) ?? delivery);

  const argumentsHash = await digest(input);
  const [key, guard] = await Promise.all([
    options.idempotencyKey ??
      (occasion ? digest([chain.name, ...occasion, argumentsHash]) : crypto.randomUUID()),
    digest(
      identity === undefined
        ? [chain.name, sessionId ?? null, argumentsHash]
        : [chain.name, identity],
    ),
  ]);
  const nowMs = clock.now();
  // With nothing to tie it to one task, the same write tomorrow is more likely a new one.
  const isTied = (identity ?? sessionId) !== undefined;
  return {
    ...newEntry(nowMs),
    kind: policy.effect,
    tool: chain.name,
    toolVersion: chain.version,
    key,
    argumentsHash,
    guard: isGuarded ? guard : undefined,
    deadlineMs: nowMs + leaseMsFor(policy.budgetMs),
    holdMs: isTied || options.idempotencyKey !== undefined ? LONG_HOLD_MS : SHORT_HOLD_MS,
    guardHoldMs: isTied ? undefined : SHORT_HOLD_MS,
    brief,
    exactArguments: exact !== undefined && exact.length <= MAX_TEXT_CHARS ? exact : undefined,
  };
}

/**
 * Within one task, a call with no guard that fails again keeps its key, and so its handoff. Undefined
 * if nothing shows that two such calls are for one person.
 */
function taskOf({ chain, context, input }: Call, sessionOrRun: string | undefined) {
  // Two files, say, have the same JSON and so the same hash.
  if (input !== undefined && !isPlainJson(input)) return undefined;
  if (sessionOrRun !== undefined) return [sessionOrRun];
  return chain.policy.effect === "read" && context === undefined ? [] : undefined;
}

/** An identity that comes out empty would make every such write "the same". */
function checkedIdentity(identity: unknown): string {
  if ((typeof identity === "string" && identity !== "") || Number.isFinite(identity))
    return String(identity);
  throw new TypeError("identity must return an id, as text or a number.");
}
