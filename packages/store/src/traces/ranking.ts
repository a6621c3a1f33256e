/** Total orders on a trace's spans, so that which one speaks for it never depends on arrival. */
import type { SpanFact } from "@belay/ingest";

export const SIDES = ["request", "response"] as const;

/** What one span says of its trace's request or response. */
export interface Preview {
  side: (typeof SIDES)[number];
  spanId: string;
  text: string;
}

/** Earliest first; of two that start together, the one that could contain the other. */
export function byStart(a: SpanFact, b: SpanFact): number {
  return a.startUs - b.startUs || b.durationNs - a.durationNs || (a.spanId < b.spanId ? -1 : 1);
}

const [ROOT_RUN, RUN, ROOT, MODEL, SILENT] = [0, 1, 2, 3, 4];

function voiceOf(fact: SpanFact): number {
  const isRoot = fact.parentSpanId === undefined;
  if (fact.role === "run") return isRoot ? ROOT_RUN : RUN;
  if (isRoot) return ROOT;
  return fact.role === "model" ? MODEL : SILENT;
}

/** Outermost first. Among model spans, the first has the request and the last has the response. */
export function byVoice(side: Preview["side"], a: SpanFact, b: SpanFact): number {
  const voice = voiceOf(a);
  const lastWins = voice === MODEL && side === "response";
  return voice - voiceOf(b) || (lastWins ? byStart(b, a) : byStart(a, b));
}

interface Speaker {
  fact: SpanFact;
  preview(side: Preview["side"]): string | undefined;
}

/** The best request and response among `spans`, asking as few of them as it can. */
export function choosePreviews(spans: readonly Speaker[]): Preview[] {
  const speakers = spans.filter(({ fact }) => voiceOf(fact) !== SILENT);
  return SIDES.flatMap((side) => {
    for (const span of speakers.sort((a, b) => byVoice(side, a.fact, b.fact))) {
      const text = span.preview(side);
      if (text) return { side, spanId: span.fact.spanId, text };
    }
    return [];
  });
}
