import type { CallFact, SpanFact } from "@belay/ingest";
import { byVoice, type Preview } from "./ranking.ts";
import { type Placement, placementOf, SpanNode } from "./span-node.ts";

/** The spans that may have changed, each with its earlier placement. A new span has none. */
export type Touched = Map<SpanNode, Placement | undefined>;

/**
 * The spans of one trace, in any order. Each pointer and flag of a node is set at most once, so all
 * the additions to a tree take linear time together, and a cycle of parents cannot hang one.
 */
export class SpanTree {
  readonly nodes = new Map<string, SpanNode>();
  readonly previews: Record<Preview["side"], Preview | undefined> = {
    request: undefined,
    response: undefined,
  };
  /** By parent id, whether or not the parent has arrived. */
  readonly #children = new Map<string, SpanNode[]>();
  /** By tool and call id: other instrumentations' spans, until Belay's own is seen. */
  readonly #twins = new Map<string, SpanNode[] | "native">();
  #touched: Touched = new Map();

  /** The spans must be new to the tree. Of the previews, it keeps the best that it has seen. */
  add(facts: readonly SpanFact[], previews: readonly Preview[] = []): Touched {
    for (const fact of facts) this.#addSpan(fact);
    for (const preview of previews) this.#consider(preview);
    const touched = this.#touched;
    this.#touched = new Map();
    return touched;
  }

  #consider(preview: Preview): void {
    const { side } = preview;
    const [speaker, rival] = [preview, this.previews[side]].map(
      (one) => one && this.nodes.get(one.spanId)?.fact,
    );
    if (speaker && (!rival || byVoice(side, speaker, rival) < 0)) this.previews[side] = preview;
  }

  #addSpan(fact: SpanFact): void {
    const node = new SpanNode(fact);
    this.nodes.set(fact.spanId, node);
    this.#touched.set(node, undefined);
    if (fact.role === "call") this.#matchTwins(node, fact);

    if (fact.parentSpanId !== undefined) {
      const siblings = this.#children.get(fact.parentSpanId);
      if (siblings) siblings.push(node);
      else this.#children.set(fact.parentSpanId, [node]);
      const parent = this.nodes.get(fact.parentSpanId);
      if (parent) this.#inherit(node, parent);
    }

    const changed = [node];
    for (const parent of changed) {
      for (const child of this.#children.get(parent.fact.spanId) ?? []) {
        if (this.#inherit(child, parent)) changed.push(child);
      }
    }
  }

  /** Returns whether the node learned anything, which its own children must then learn too. */
  #inherit(node: SpanNode, parent: SpanNode): boolean {
    const { role } = parent.fact;
    // In a cycle a span comes round to itself, and it is not its own ancestor.
    const unlessSelf = (ancestor: SpanNode | undefined) =>
      ancestor === node ? undefined : ancestor;
    const run = unlessSelf(role === "run" ? parent : parent.run);
    const turn = unlessSelf(role === "run" || role === "step" ? parent : parent.turn);
    const owns = role === "run" || role === "model" || role === "call";
    const owner = unlessSelf(owns ? parent : parent.owner);
    if (run === node.run && turn === node.turn && owner === node.owner) return false;

    this.#touch(node);
    node.run = run;
    node.turn = turn;
    if (owner && !node.owner) this.#adopt(node, owner);
    return true;
  }

  #adopt(node: SpanNode, owner: SpanNode): void {
    const { fact } = node;
    node.owner = owner;
    if (fact.role === "attempt" && owner.fact.role === "call") {
      this.#touch(owner);
      owner.attempts ??= [];
      owner.attempts.push(fact);
    }
    if (!node.wrapper) return;
    if (fact.role === "model") {
      this.#touch(owner);
      owner.wrapsModel = true;
    }
    const isBetterRecord =
      (fact.role === "model" && fact.inputTokens + fact.outputTokens > 0) ||
      (fact.role === "call" && fact.native);
    if (isBetterRecord || node.superseded) this.#supersede(owner);
  }

  /** Models reuse call ids, so an id only ever pairs a foreign span with one of Belay's. */
  #matchTwins(node: SpanNode, call: CallFact): void {
    if (!call.callId) return;
    const key = `${call.tool}\0${call.callId}`;
    const twins = this.#twins.get(key) ?? [];
    if (twins === "native") {
      if (!call.native) this.#supersede(node);
    } else if (call.native) {
      for (const twin of twins) this.#supersede(twin);
      this.#twins.set(key, "native");
    } else {
      twins.push(node);
      this.#twins.set(key, twins);
    }
  }

  #supersede(first: SpanNode): void {
    for (let node: SpanNode | undefined = first; node && !node.superseded; node = node.wrapper) {
      this.#touch(node);
      node.superseded = true;
    }
  }

  #touch(node: SpanNode): void {
    if (!this.#touched.has(node)) this.#touched.set(node, placementOf(node));
  }
}
