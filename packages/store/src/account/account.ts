import type { CallFact, SpanView } from "@belay/ingest";
import { toCount } from "../traces/counts.ts";
import { isCountedCall, isStep, type SpanNode } from "../traces/span-node.ts";
import { SpanTree } from "../traces/span-tree.ts";

export interface CallRecord {
  span: SpanView;
  fact: CallFact;
  attempts: SpanView[];
  /** The nearest run, once it has arrived. */
  run: SpanView | undefined;
}

/** A model turn and the calls that it asked for. */
export interface Step {
  /** From 1 within its run. Calls that follow no turn are gathered in a step with no number. */
  number: number | undefined;
  /** The step span, or the model span that the step is inferred from. */
  span: SpanView | undefined;
  run: SpanView | undefined;
  /** The turn's model spans, with any that only wrap another. */
  models: SpanView[];
  calls: CallRecord[];
  inputTokens: number;
  outputTokens: number;
}

/** A trace as steps and calls, in order of their start, counted as its summary counts them. */
export interface Account {
  spans: readonly SpanView[];
  steps: Step[];
  calls: CallRecord[];
}

export function readAccount(spans: readonly SpanView[]): Account {
  const tree = new SpanTree();
  tree.add(spans.map(({ fact }) => fact));
  const views = new Map(spans.map((span) => [span.spanId, span]));
  const viewOf = (node: SpanNode | undefined) => node && views.get(node.fact.spanId);
  const nodes = [...tree.nodes.values()].sort(inTurn);

  const blank = (node: SpanNode): Step => ({
    number: undefined,
    span: isStep(node) ? viewOf(node) : undefined,
    run: viewOf(node.run),
    models: [],
    calls: [],
    inputTokens: 0,
    outputTokens: 0,
  });
  const stepOf = new Map(nodes.filter(isStep).map((node) => [node, blank(node)]));
  const latest = new Map<SpanNode | undefined, Step>();
  const counts = new Map<SpanNode | undefined, number>();
  const account: Account = { spans, steps: [], calls: [] };
  const open = (node: SpanNode, step: Step) => {
    account.steps.push(step);
    latest.set(node.run, step);
    return step;
  };

  for (const node of nodes) {
    const { fact, run, turn, owner } = node;
    const span = viewOf(node);
    const own = stepOf.get(node);
    if (own) {
      own.number = (counts.get(run) ?? 0) + 1;
      counts.set(run, own.number);
      open(node, own);
    }
    const isCall = fact.role === "call" && isCountedCall(node, fact);
    if (!span || (!isCall && fact.role !== "model")) continue;
    const held = own ?? (turn && stepOf.get(turn)) ?? (owner && stepOf.get(owner));
    const step = held ?? latest.get(run) ?? open(node, blank(node));

    if (fact.role === "call") {
      const attempts = (node.attempts ?? []).flatMap(({ spanId }) => views.get(spanId) ?? []);
      const call = { span, fact, attempts: attempts.sort(inTurn), run: viewOf(run) };
      step.calls.push(call);
      account.calls.push(call);
    } else if (fact.role === "model") {
      if (owner?.fact.role !== "call") step.models.push(span);
      if (node.superseded) continue;
      step.inputTokens += toCount(fact.inputTokens);
      step.outputTokens += toCount(fact.outputTokens);
    }
  }
  return account;
}

/** Clocks often count whole milliseconds. Of two that start in one, the shorter came first. */
function inTurn({ fact: a }: Pick<SpanView, "fact">, { fact: b }: Pick<SpanView, "fact">): number {
  return a.startUs - b.startUs || a.durationNs - b.durationNs || (a.spanId < b.spanId ? -1 : 1);
}
