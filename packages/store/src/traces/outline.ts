import type { SpanFact } from "@belay/ingest";
import { dayOf, minuteOf } from "../rollups/tiers.ts";
import { isFailover, isFailure, toCount } from "./counts.ts";
import { byStart } from "./ranking.ts";
import { isCountedCall, isStep, type SpanNode } from "./span-node.ts";
import type { SpanTree } from "./span-tree.ts";

/** How many of a trace's agents, tags, tools or error messages its row names. */
const MAX_LISTED = 64;
const MAX_SEARCH_TEXT = 4096;

export type Outline = ReturnType<typeof outlineOf>;

/** What the trace's row says of it. The tree must not be empty. */
export function outlineOf(tree: SpanTree) {
  const nodes = [...tree.nodes.values()];
  const head = headOf(tree, nodes).fact;
  const run = head.role === "run" ? head : undefined;
  const named = (key: "agent" | "sessionId" | "userId") => head[key] ?? firstNamed(nodes, key);
  const { request, response } = tree.previews;
  const { startedAt, lastDay, durationMs } = timesOf(nodes);
  // One literal, since V8 reads an object slowly that has gained this many fields one by one.
  const outline = {
    name: head.name,
    agent: named("agent"),
    agents: distinct(nodes, (fact) => fact.agent),
    service: head.service,
    environment: head.environment,
    release: head.release,
    sessionId: named("sessionId"),
    userId: named("userId"),
    tags: run?.tags.slice(0, MAX_LISTED) ?? [],
    outcome: run?.outcome,
    success: run?.success,
    request: request?.text,
    requestSpanId: request?.spanId,
    response: response?.text,
    responseSpanId: response?.spanId,
    searchText: "",
    startedAt,
    lastDay,
    durationMs,
    hasRoot: false,
    spanCount: nodes.length,
    errorSpans: 0,
    steps: 0,
    toolCalls: 0,
    failedCalls: 0,
    unknownCalls: 0,
    partialCalls: 0,
    fallbackCalls: 0,
    modelCalls: 0,
    failovers: 0,
    inputTokens: 0,
    outputTokens: 0,
  };
  for (const node of nodes) count(outline, node);
  outline.searchText = searchTextOf(outline, nodes);
  return outline;
}

function searchTextOf(outline: Outline, nodes: SpanNode[]): string {
  const searchable = new Set([
    outline.name,
    outline.sessionId,
    outline.userId,
    outline.request,
    outline.response,
    ...outline.tags,
    ...outline.agents,
    ...distinct(nodes, (fact) => (fact.role === "call" ? fact.tool : undefined)),
    ...distinct(nodes, (fact) => fact.errorMessage),
  ]);
  return [...searchable].join("\n").toLowerCase().slice(0, MAX_SEARCH_TEXT);
}

/** The outermost run, or else the topmost span. */
function headOf(tree: SpanTree, nodes: SpanNode[]): SpanNode {
  const depth = ({ fact, run }: SpanNode) => {
    const parent = fact.parentSpanId;
    if (fact.role === "run") return parent === undefined ? 0 : run ? 2 : 1;
    return parent === undefined ? 3 : tree.nodes.has(parent) ? 5 : 4;
  };
  return nodes.reduce((a, b) => ((depth(a) - depth(b) || byStart(a.fact, b.fact)) < 0 ? a : b));
}

function firstNamed(nodes: SpanNode[], key: "agent" | "sessionId" | "userId"): string | undefined {
  let first: SpanFact | undefined;
  for (const { fact } of nodes) {
    if (fact[key] !== undefined && (!first || byStart(fact, first) < 0)) first = fact;
  }
  return first?.[key];
}

function distinct(nodes: SpanNode[], read: (fact: SpanFact) => string | undefined): string[] {
  const values = new Set<string>();
  for (const { fact } of nodes) {
    const value = read(fact);
    if (value) values.add(value);
  }
  return [...values].sort().slice(0, MAX_LISTED);
}

function timesOf(nodes: SpanNode[]) {
  let startUs = Number.POSITIVE_INFINITY;
  for (const { fact } of nodes) startUs = Math.min(startUs, fact.startUs);
  let durationNs = 0;
  let lastStartUs = startUs;
  for (const { fact } of nodes) {
    lastStartUs = Math.max(lastStartUs, fact.startUs);
    durationNs = Math.max(durationNs, (fact.startUs - startUs) * 1000 + fact.durationNs);
  }
  return {
    startedAt: Math.floor(startUs / 1000),
    lastDay: dayOf(minuteOf(lastStartUs / 1000)),
    durationMs: durationNs / 1e6,
  };
}

function count(totals: Outline, node: SpanNode): void {
  const { fact } = node;
  if (fact.parentSpanId === undefined) totals.hasRoot = true;
  if (fact.isError) totals.errorSpans++;
  if (isStep(node)) totals.steps++;
  if (fact.role === "call" && isCountedCall(node, fact)) {
    totals.toolCalls++;
    if (isFailure(fact.outcome)) totals.failedCalls++;
    if (fact.outcome === "unknown") totals.unknownCalls++;
    if (fact.outcome === "partial") totals.partialCalls++;
    if (fact.fallbackActivated) totals.fallbackCalls++;
  }
  if (fact.role === "attempt" && isFailover(fact)) totals.failovers++;
  if (fact.role === "model" && !node.wrapsModel) totals.modelCalls++;
  if (fact.role === "model" && !node.superseded) {
    totals.inputTokens += toCount(fact.inputTokens);
    totals.outputTokens += toCount(fact.outputTokens);
  }
}
