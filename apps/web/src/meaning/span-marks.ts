import { formatPercent } from "@belay/insights/numbers";
import type { SpanView } from "@belay/store/views";
import type { Mark } from "./marks.ts";

type Fact = SpanView["fact"];

/** The span's verdict first, then what qualifies it. Spans that only give structure have none. */
export function spanMarks(fact: Fact): Mark[] {
  switch (fact.role) {
    case "run":
      return [{ kind: fact.outcome }];
    case "call": {
      const marks = verdictMarks(fact);
      if (fact.fallbackActivated) marks.push({ kind: "fallback" });
      if (fact.stale) marks.push({ kind: "stale" });
      return marks;
    }
    case "attempt":
      return fact.hedge ? [...verdictMarks(fact), { kind: "hedge" }] : verdictMarks(fact);
    default:
      return fact.isError ? [{ kind: "error" }] : [];
  }
}

function verdictMarks(fact: Extract<Fact, { role: "call" | "attempt" }>): Mark[] {
  const { outcome, failure, completeness } = fact;
  const marks: Mark[] = [
    outcome === "partial" && completeness !== undefined
      ? { kind: outcome, label: `Partial ${formatPercent(completeness)}` }
      : { kind: outcome },
  ];
  if (failure !== undefined && failure !== outcome) marks.push({ kind: failure });
  return marks;
}
