import type { IncomingSpan, Refusal } from "@belay/ingest";
import { Ledger } from "../rollups/ledger.ts";
import { postSpan, postTrace, type Sign } from "../rollups/postings.ts";
import { type Outline, outlineOf } from "../traces/outline.ts";
import { placementOf } from "../traces/span-node.ts";
import { SpanTree, type Touched } from "../traces/span-tree.ts";
import { newIncarnation } from "./incarnation.ts";
import { type Digest, type Parcel, packParcel, type TraceKey } from "./parcel.ts";

/** A trace as the database has it. The tree is empty if it has none. */
export interface KnownTrace extends TraceKey {
  incarnation: number;
  /** Of the last rebuild that counted it. */
  rebuildId: number;
  tree: SpanTree;
  /** Of the tree, where a write has worked it out already. */
  outline?: Outline | undefined;
}

/** What became of a parcel's spans. The rest were there already. */
export interface Receipt {
  stored: number;
  refusals: Refusal[];
}

export interface TraceChange extends KnownTrace {
  before: Outline | undefined;
  after: Outline;
  touched: Touched;
  /** The parcels, less the spans that are not to be stored. */
  additions: { position: number; parcel: Parcel }[];
  receipts: Map<Parcel, Receipt>;
}

export function newTrace({ projectId, traceId }: TraceKey, rebuildId: number): KnownTrace {
  return { projectId, traceId, incarnation: newIncarnation(), rebuildId, tree: new SpanTree() };
}

/** Adds the parcels' new spans to the trace's tree. */
export function changeTrace(trace: KnownTrace, parcels: Parcel[], maxSpans: number): TraceChange {
  const { projectId, traceId, incarnation, rebuildId, tree } = trace;
  const { nodes } = tree;
  const before = trace.outline ?? (nodes.size > 0 ? outlineOf(tree) : undefined);
  const additions: TraceChange["additions"] = [];
  const receipts: TraceChange["receipts"] = new Map();
  const added = new Set<string>();
  const isNew = ({ fact }: IncomingSpan) => !nodes.has(fact.spanId) && !added.has(fact.spanId);

  for (const parcel of parcels) {
    const position = nodes.size + added.size;
    const fresh = parcel.spans.filter(isNew);
    const kept = fresh.slice(0, Math.max(0, maxSpans - position));
    const excess = fresh.length - kept.length;
    const refusals = excess > 0 ? [{ reason: tooMany(maxSpans), spans: excess }] : [];
    receipts.set(parcel, { stored: kept.length, refusals });
    if (kept.length === 0) continue;
    for (const { fact } of kept) added.add(fact.spanId);
    const isWhole = kept.length === parcel.spans.length;
    additions.push({ position, parcel: isWhole ? parcel : packParcel(parcel, kept) });
  }

  const touched = addAll(
    tree,
    additions.map(({ parcel }) => parcel),
  );
  const after = before && touched.size === 0 ? before : outlineOf(tree);
  return {
    projectId,
    traceId,
    incarnation,
    rebuildId,
    tree,
    before,
    after,
    touched,
    additions,
    receipts,
  };
}

function addAll(tree: SpanTree, digests: Digest[]): Touched {
  const [only] = digests;
  if (only && digests.length === 1) return tree.add(only.facts, only.previews);
  return tree.add(
    digests.flatMap(({ facts }) => facts),
    digests.flatMap(({ previews }) => previews),
  );
}

const tooMany = (maxSpans: number) =>
  `the trace already has ${maxSpans.toLocaleString("en-US")} spans, which is the limit`;

/** Stored spans, as the change that would store them all at once. There must be at least one. */
export function wholeTrace(trace: KnownTrace, digests: Digest[]): TraceChange {
  const touched = addAll(trace.tree, digests);
  const after = outlineOf(trace.tree);
  return { ...trace, before: undefined, after, touched, additions: [], receipts: new Map() };
}

/** With a sign of -1, it undoes the changes. */
export function ledgerOf(changes: TraceChange[], sign: Sign = 1): Ledger {
  const ledger = new Ledger();
  for (const change of changes) postChange(ledger, change, sign);
  return ledger;
}

/** Takes back what the touched spans had counted for, and counts them as they now stand. */
function postChange(ledger: Ledger, change: TraceChange, sign: Sign): void {
  const opposite = sign === 1 ? -1 : 1;
  const { projectId } = change;
  if (change.before) postTrace(ledger, projectId, change.before, opposite);
  postTrace(ledger, projectId, change.after, sign);
  for (const [node, before] of change.touched) {
    if (before) postSpan(ledger, projectId, node.fact, before, opposite);
    postSpan(ledger, projectId, node.fact, placementOf(node), sign);
  }
}
