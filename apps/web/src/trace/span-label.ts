import type { SpanView } from "@belay/store/views";

const MAX_LABEL_LENGTH = 200;

/** What the span is about, without the operation that its icon already shows. */
export function spanLabel({ fact, name }: SpanView): string {
  return (subjectOf(fact) || name || "Unnamed span").slice(0, MAX_LABEL_LENGTH);
}

function subjectOf(fact: SpanView["fact"]): string | undefined {
  switch (fact.role) {
    case "run":
      return fact.agent;
    case "model":
      return fact.model;
    case "call":
      return fact.tool;
    case "attempt":
      return fact.attempt > 1 ? `${fact.strategy}, try ${fact.attempt}` : fact.strategy;
    default:
      return undefined;
  }
}
