import type { AttemptFact, CallFact, SpanFact } from "@belay/ingest";
import { byStart } from "./ranking.ts";

/**
 * A span and what is known of its relatives. More spans only ever set a pointer or raise a flag,
 * and never undo one, so the result cannot depend on their order.
 */
export class SpanNode {
  readonly fact: SpanFact;
  /** The nearest ancestor that is a run. */
  run: SpanNode | undefined;
  /** The nearest ancestor that is a step or a run. */
  turn: SpanNode | undefined;
  /** The nearest ancestor that is a model span, a call or a run. */
  owner: SpanNode | undefined;
  /** A model span that has another beneath it. */
  wrapsModel = false;
  /** Another span reports this model span's tokens, or is Belay's own record of this call. */
  superseded = false;
  /** Of a call. */
  attempts: AttemptFact[] | undefined;

  constructor(fact: SpanFact) {
    this.fact = fact;
  }

  /** The owner, if it is a second record of the same model call or tool call. */
  get wrapper(): SpanNode | undefined {
    const [inner, outer] = [this.fact, this.owner?.fact];
    const repeats =
      (inner.role === "model" && outer?.role === "model") ||
      (inner.role === "call" && outer?.role === "call" && inner.tool === outer.tool);
    return repeats ? this.owner : undefined;
  }
}

/** All that a span's figures depend on beyond its own fact. */
export interface Placement {
  agent: string;
  /** False for a model span or tool span that only repeats another. */
  counts: boolean;
  tokensCount: boolean;
  isStep: boolean;
  /** For an attempt: the call or model span that made it, once that has arrived. */
  owner: SpanFact | undefined;
  /** For a call: those of its attempts that have arrived, in order of their start. */
  attempts: AttemptFact[] | undefined;
}

export function placementOf(node: SpanNode): Placement {
  const { fact } = node;
  const owner = fact.role === "attempt" ? node.owner?.fact : undefined;
  return {
    agent: owner?.agent ?? fact.agent ?? node.run?.fact.agent ?? "",
    counts: fact.role === "call" ? isCountedCall(node, fact) : !node.wrapsModel,
    tokensCount: fact.role === "model" && !node.superseded,
    isStep: isStep(node),
    owner,
    attempts: node.attempts?.toSorted(byStart),
  };
}

/** Of the spans that record one call, Belay's counts, or else the outermost. */
export function isCountedCall(node: SpanNode, call: CallFact): boolean {
  return call.native || (!node.superseded && node.wrapper === undefined);
}

/** A step span, or a model turn that no step holds. A model that a tool asks takes no step. */
export function isStep({ fact, turn, owner }: SpanNode): boolean {
  if (fact.role !== "model") return fact.role === "step";
  return turn?.fact.role !== "step" && (owner === undefined || owner.fact.role === "run");
}
