import { Attr, SKIP_EVENT } from "@belay/sdk/conventions";
import type { SpanView } from "@belay/store/views";
import { type Mark, SKIP_LABELS } from "../../meaning/marks.ts";
import { spanMarks } from "../../meaning/span-marks.ts";
import { spanLabel } from "../span-label.ts";
import { placeSpans } from "./span-tree.ts";

/** One line of the waterfall. It holds no content, so a large trace stays a small page. */
export interface WaterfallRow {
  /** The span's id. A skip or a wait has that of the span that records it, a colon and more. */
  key: string;
  role: SpanView["fact"]["role"] | "skip" | "wait";
  label: string;
  depth: number;
  /** From the start of the trace. */
  startMs: number;
  durationMs: number;
  marks: Mark[];
  /** Of a call and its attempts: when the call's budget ends. */
  deadlineMs?: number;
}

export function toWaterfallRows(spans: readonly SpanView[]): WaterfallRow[] {
  const originUs = spans.reduce((min, { fact }) => Math.min(min, fact.startUs), Infinity);
  const nodes = spans.flatMap((span) => [
    spanNode(span, originUs),
    ...skipNodes(span, originUs),
    ...waitNodes(span, originUs),
  ]);
  // Of two that start in the same instant, a skip or an attempt that took no time came first.
  nodes.sort((a, b) => a.row.startMs - b.row.startMs || a.row.durationMs - b.row.durationMs);
  const deadlines = new Map(nodes.map(({ spanId, row }) => [spanId, row.deadlineMs]));
  return placeSpans(nodes).map(({ span: { spanId, parentSpanId, row }, depth, detached }) => ({
    ...row,
    key: spanId,
    depth,
    marks: detached && row.role !== "wait" ? [...row.marks, DETACHED_MARKS[detached]] : row.marks,
    deadlineMs: row.deadlineMs ?? deadlines.get(parentSpanId ?? ""),
  }));
}

const DETACHED_MARKS = {
  missing: { kind: "detached" },
  cycle: { kind: "detached", label: "Parent cycle" },
} satisfies Record<string, Mark>;

interface Node extends Pick<SpanView, "spanId" | "parentSpanId"> {
  row: Omit<WaterfallRow, "key" | "depth">;
}

function spanNode(span: SpanView, originUs: number): Node {
  const { spanId, parentSpanId, fact } = span;
  const startMs = (fact.startUs - originUs) / 1000;
  const budgetMs = span.attributes[Attr.budgetMs];
  const row = {
    role: fact.role,
    label: spanLabel(span),
    startMs,
    deadlineMs: typeof budgetMs === "number" ? startMs + budgetMs : undefined,
    durationMs: fact.durationNs / 1e6,
    marks: spanMarks(fact),
  };
  return { spanId, parentSpanId, row };
}

function skipNodes({ spanId, fact, events }: SpanView, originUs: number): Node[] {
  if (fact.role !== "call") return [];
  return fact.skips.map(({ strategy, reason }, index) => {
    const event = events.find(
      ({ name, attributes }) => name === SKIP_EVENT && attributes[Attr.strategy] === strategy,
    );
    const atUs = event ? Number(BigInt(event.timeUnixNano) / 1000n) : fact.startUs;
    return {
      spanId: `${spanId}:${index}`,
      parentSpanId: spanId,
      row: {
        role: "skip",
        label: strategy,
        startMs: (Math.max(atUs, fact.startUs) - originUs) / 1000,
        durationMs: 0,
        marks: [{ kind: "skipped", label: `Skipped: ${SKIP_LABELS[reason]}` }],
      },
    };
  });
}

function waitNodes({ spanId, parentSpanId, fact }: SpanView, originUs: number): Node[] {
  if (fact.role !== "attempt" || !fact.backoffMs) return [];
  const startMs = Math.max((fact.startUs - originUs) / 1000 - fact.backoffMs, 0);
  const row: Node["row"] = {
    role: "wait",
    label: "Backoff",
    startMs,
    durationMs: fact.backoffMs,
    marks: [],
  };
  return [{ spanId: `${spanId}:wait`, parentSpanId, row }];
}
