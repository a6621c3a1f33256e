import { type Account, type CallRecord, type Flag, findFlags } from "@belay/store/account";
import type { SpanView } from "@belay/store/views";
import { LOOKS, type Mark } from "../meaning/marks.ts";
import { spanMarks } from "../meaning/span-marks.ts";
import { oneLine } from "./payload.ts";
import { spanLabel } from "./span-label.ts";

/** A flag or an error, and the span to open for it. */
export interface Finding {
  spanId: string;
  kind: Mark["kind"];
  title: string;
  text: string;
  /** Of an error: what came of it. */
  ending?: string;
}

export interface Findings {
  flags: Finding[];
  errors: Finding[];
  /** With those that are not listed. */
  errorCount: number;
}

const MAX_FLAGS = 5;
const MAX_ERRORS = 50;

export function toFindings(account: Account, causes: readonly SpanView[]): Findings {
  const callOf = new Map(
    account.calls.flatMap((call) => [call.span, ...call.attempts].map((span) => [span, call])),
  );
  const isMadeGood = (span: SpanView) =>
    ["ok", "empty"].includes(callOf.get(span)?.fact.outcome ?? "");
  const errors = causes.toSorted((a, b) => Number(isMadeGood(a)) - Number(isMadeGood(b)));
  return {
    flags: findFlags(account)
      .slice(0, MAX_FLAGS)
      .map((flag) => ({ spanId: flag.spanId, ...wordFlag(flag) })),
    errors: errors.slice(0, MAX_ERRORS).map((span) => wordError(span, callOf.get(span))),
    errorCount: errors.length,
  };
}

const LIMITS = { steps: "steps", tool_calls: "tool calls", tokens: "tokens", time: "time" };

function wordFlag(flag: Flag): Omit<Finding, "spanId"> {
  switch (flag.kind) {
    case "false_success":
      return flag.outcome === "unknown"
        ? {
            kind: "unknown",
            title: "Ended as a success after an unknown write",
            text: `${flag.tool} may or may not have happened. Check what the response claims.`,
          }
        : {
            kind: "failed",
            title: "Ended as a success after a failed write",
            text: `${flag.tool} did not happen. Check what the response claims.`,
          };
    case "loop":
      return {
        kind: "caution",
        title: "Went round in a loop",
        text: `${flag.tool} was called ${flag.times} times with the same arguments and result.`,
      };
    case "no_progress":
      return {
        kind: "caution",
        title: "Went round in a loop",
        text: "The run was stopped, as its steps brought nothing new.",
      };
    case "run_budget":
      return {
        kind: "budget_exceeded",
        title: "Spent its budget",
        text: flag.limit ? `The run ran out of ${LIMITS[flag.limit]}.` : "The run stopped early.",
      };
    case "call_budget":
      return {
        kind: "budget_exceeded",
        title: "A call spent its budget",
        text: `${flag.tool} ran out of time before it had a whole answer.`,
      };
  }
}

const ENDINGS: Record<CallRecord["fact"]["outcome"], string> = {
  ok: "Recovered",
  empty: "Recovered",
  partial: "Partial data",
  failed: "Call failed",
  unknown: "Outcome unknown",
  invalid: "Arguments refused",
  cancelled: "Call cancelled",
};

function wordError(span: SpanView, call: CallRecord | undefined): Finding {
  const { spanId, fact } = span;
  const failure = "failure" in fact && fact.outcome !== "unknown" ? fact.failure : undefined;
  const kind = failure ?? spanMarks(fact)[0]?.kind ?? "error";
  const path = call && call.span !== span ? [call.span, span] : [span];
  return {
    spanId,
    kind,
    title: path.map(spanLabel).join(" › "),
    text: oneLine(fact.errorMessage) || LOOKS[kind].label,
    ending: call && ENDINGS[call.fact.outcome],
  };
}
