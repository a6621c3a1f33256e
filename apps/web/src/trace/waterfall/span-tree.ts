interface Linked {
  spanId: string;
  parentSpanId: string | null;
}

interface Placed<Span> {
  span: Span;
  depth: number;
  /** Why a span that names a parent stands at the top level all the same. */
  detached?: "missing" | "cycle";
}

/** Every span exactly once, depth first, with siblings in their given order. */
export function placeSpans<Span extends Linked>(spans: readonly Span[]): Placed<Span>[] {
  const byId = new Map(spans.map((span) => [span.spanId, span]));
  const parentOf = (span: Span) => byId.get(span.parentSpanId ?? "");
  const children = new Map<Span, Span[]>(spans.map((span) => [span, []]));
  for (const span of spans) {
    const parent = parentOf(span);
    if (parent) children.get(parent)?.push(span);
  }

  const placed = new Map<Span, Placed<Span>>();
  // A stack, because a trace can be deeper than the call stack.
  const placeTree = (top: Placed<Span>) => {
    const stack = [top];
    for (let next = stack.pop(); next; next = stack.pop()) {
      if (placed.has(next.span)) continue;
      placed.set(next.span, next);
      for (const span of children.get(next.span)?.toReversed() ?? []) {
        stack.push({ span, depth: next.depth + 1 });
      }
    }
  };

  for (const span of spans) {
    if (parentOf(span)) continue;
    placeTree(span.parentSpanId ? { span, depth: 0, detached: "missing" } : { span, depth: 0 });
  }
  // What is left is on a cycle or hangs from one. Going up from it ends on the cycle.
  for (const span of spans) {
    if (placed.has(span)) continue;
    const seen = new Set<Span>();
    let top = span;
    for (; !seen.has(top); top = parentOf(top) ?? top) seen.add(top);
    placeTree({ span: top, depth: 0, detached: "cycle" });
  }
  return [...placed.values()];
}
