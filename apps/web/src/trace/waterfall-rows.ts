import { Attr, SKIP_EVENT } from "@belay/sdk/conventions";
import type { SpanView } from "@belay/store/views";
import { type Mark, SKIP_LABELS } from "../meaning/marks.ts";
import { spanMarks } from "../meaning/span-marks.ts";
import { spanLabel } from "./span-label.ts";
import { placeSpans } from "./span-tree.ts";

/** One line of the waterfall. It holds no content, so a large trace stays a small page. */
export interface WaterfallRow {
  /** The span's id. A skip has its call's id, a colon and a number. */
  key: string;
  role: SpanView["fact"]["role"] | "skip";
  label: string;
  depth: number;
  /** From the start of the trace. */
  startMs: number;
  durationMs: number;
  marks: Mark[];
}

export function toWaterfallRows(spans: readonly SpanView[]): WaterfallRow[] {
  const originUs = spans.reduce((min, { fact }) => Math.min(min, fact.startUs), Infinity);
  const nodes = spans.flatMap((span) => [spanNode(span, originUs), ...skipNodes(span, originUs)]);
  // Of two that start in the same instant, a skip or an attempt that took no time came first.
  nodes.sort((a, b) => a.row.startMs - b.row.startMs || a.row.durationMs - b.row.durationMs);
  return placeSpans(nodes).map(({ span: { spanId, row }, depth, detached }) => {
    const marks = detached ? [...row.marks, DETACHED_MARKS[detached]] : row.marks;
    return { ...row, key: spanId, depth, marks };
  });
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
  const row = {
    role: fact.role,
    label: spanLabel(span),
    startMs: (fact.startUs - originUs) / 1000,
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

/** The first error that is a cause, not a parent's report of it; failing that, the run. */
export function firstSpanToShow(spans: readonly SpanView[]): SpanView | undefined {
  const errors = spans.filter(({ fact }) => fact.isError);
  const reporting = new Set(errors.map(({ parentSpanId }) => parentSpanId));
  return (
    errors.find(({ spanId }) => !reporting.has(spanId)) ??
    errors[0] ??
    spans.find(({ fact }) => fact.role === "run") ??
    spans[0]
  );
}
