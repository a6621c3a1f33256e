import type { IncomingSpan } from "@belay/ingest";
import { Ledger } from "../rollups/ledger.ts";
import { postSpan, postTrace } from "../rollups/postings.ts";
import { type Outline, outlineOf } from "../traces/outline.ts";
import { placementOf } from "../traces/span-node.ts";
import type { SpanTree, Touched } from "../traces/span-tree.ts";
import { type Parcel, packParcel, type TraceKey } from "./parcel.ts";

/** A trace as the database has it. The tree is empty if it has none. */
export interface KnownTrace extends TraceKey {
  incarnation: number;
  tree: SpanTree;
}

/** What became of a parcel's spans. The rest were there already. */
export interface Receipt {
  stored: number;
  refused: number;
}

export interface TraceChange extends KnownTrace {
  before: Outline | undefined;
  after: Outline;
  touched: Touched;
  /** The parcels, less the spans that are not to be stored. */
  additions: { position: number; parcel: Parcel }[];
  receipts: Map<Parcel, Receipt>;
}

/** Adds the parcels' new spans to the trace's tree. */
export function changeTrace(trace: KnownTrace, parcels: Parcel[], maxSpans: number): TraceChange {
  const { nodes } = trace.tree;
  const before = nodes.size > 0 ? outlineOf(trace.tree) : undefined;
  const additions: TraceChange["additions"] = [];
  const receipts: TraceChange["receipts"] = new Map();
  const added = new Set<string>();
  const isNew = ({ fact }: IncomingSpan) => !nodes.has(fact.spanId) && !added.has(fact.spanId);

  for (const parcel of parcels) {
    const position = nodes.size + added.size;
    const fresh = parcel.spans.filter(isNew);
    const kept = fresh.slice(0, Math.max(0, maxSpans - position));
    receipts.set(parcel, { stored: kept.length, refused: fresh.length - kept.length });
    if (kept.length === 0) continue;
    for (const { fact } of kept) added.add(fact.spanId);
    const isWhole = kept.length === parcel.spans.length;
    additions.push({ position, parcel: isWhole ? parcel : packParcel(parcel, kept) });
  }

  const touched = trace.tree.add(additions.map(({ parcel }) => parcel.skeleton));
  const after = before && touched.size === 0 ? before : outlineOf(trace.tree);
  const { projectId, traceId, incarnation, tree } = trace;
  return { projectId, traceId, incarnation, tree, before, after, touched, additions, receipts };
}

export function ledgerOf(changes: TraceChange[]): Ledger {
  const ledger = new Ledger();
  for (const change of changes) postChange(ledger, change);
  return ledger;
}

/** Takes back what the touched spans had counted for, and counts them as they now stand. */
function postChange(ledger: Ledger, change: TraceChange): void {
  const { projectId } = change;
  if (change.before) postTrace(ledger, projectId, change.before, -1);
  postTrace(ledger, projectId, change.after, 1);
  for (const [node, before] of change.touched) {
    if (before) postSpan(ledger, projectId, node.fact, before, -1);
    postSpan(ledger, projectId, node.fact, placementOf(node), 1);
  }
}
