/** What a list can be filtered by, and the URL parameters that hold each filter. */
import { FAILURE_MODES, OUTCOMES, RUN_OUTCOMES } from "@belay/sdk/conventions";
import type { FilterOptions } from "@belay/store/views";
import { LOOKS, type Mark, SKIP_LABELS } from "../../meaning/marks.ts";

export interface Choice {
  value: string;
  label: string;
  kind?: Mark["kind"];
}

export interface ChoiceFacet {
  type: "choice";
  key: string;
  choices: Choice[] | keyof FilterOptions | "errorGroups";
  /** Its parameter is a list with commas. */
  several?: boolean;
}

export interface TextFacet {
  type: "text";
  key: string;
  hint: string;
}

export interface RangeFacet {
  type: "range";
  key: string;
  maxKey: string;
  unit: "ms" | "%";
}

export type Facet = (ChoiceFacet | TextFacet | RangeFacet) & { label: string };

const marks = (kinds: readonly Mark["kind"][]) =>
  kinds.map((kind) => ({ value: kind, label: LOOKS[kind].label, kind }));
const labelled = (labels: Record<string, string>) =>
  Object.entries(labels).map(([value, label]) => ({ value, label }));

function choice(
  label: string,
  key: string,
  choices: ChoiceFacet["choices"],
  several = false,
): Facet {
  return { type: "choice", label, key, choices, several };
}

function text(label: string, key: string, hint: string): Facet {
  return { type: "text", label, key, hint };
}

function range(label: string, key: string, maxKey: string, unit: RangeFacet["unit"]): Facet {
  return { type: "range", label, key, maxKey, unit };
}

const FAILURES = marks([...FAILURE_MODES, "unclassified"]);
const SCANNED = "The stored spans are read, newest first, so a shorter time range is quicker.";

const OF_CALL = [
  choice("Tool", "tool", "tools"),
  choice("Call outcome", "outcome", marks(OUTCOMES), true),
  choice("Failure mode", "failure", FAILURES),
  choice("Error", "errorGroup", "errorGroups"),
  choice("Fallback", "fallback", labelled({ true: "Started", false: "Not started" })),
  choice("Data from a fallback", "fallbackServed", labelled({ true: "Yes", false: "No" })),
  choice("Staleness", "stale", labelled({ true: "Stale", false: "Fresh" })),
  range("Completeness", "minCompleteness", "maxCompleteness", "%"),
  choice("Tool version", "toolVersion", "toolVersions"),
];

const STAGES = {
  served: "Served",
  failed: "Failed",
  skipped: "Skipped",
  tried: "Tried",
  reached: "Tried or skipped",
};

const OF_STRATEGY = [
  choice("Strategy", "strategy", "strategies"),
  choice("Strategy result", "stage", labelled(STAGES)),
  choice("Last failure", "failedAs", FAILURES),
  choice("Skipped because", "skip", labelled(SKIP_LABELS)),
];

const OF_ATTEMPT = [
  range("Attempt duration", "attemptMinMs", "attemptMaxMs", "ms"),
  range("Attempt completeness", "attemptMinCompleteness", "attemptMaxCompleteness", "%"),
];

const FEEDBACK = { negative: "Negative", positive: "Positive", any: "Any", none: "None" };

const OF_TRACE = [
  choice("Agent", "agent", "agents"),
  choice("Run outcome", "runOutcome", marks(RUN_OUTCOMES), true),
  choice("Feedback", "feedback", labelled(FEEDBACK)),
  choice("Success", "success", labelled({ true: "Yes", false: "No" })),
  choice("Model failover", "failover", labelled({ true: "Yes", false: "No" })),
  choice("Environment", "environment", "environments"),
  choice("Release", "release", "releases"),
  choice("Involves agent", "withAgent", "agents"),
  text("User", "user", "The whole of the user's id."),
  text("Session", "session", "The whole of the session's id."),
  text("Tag", "tag", "One of the run's tags."),
];

const OF_SPANS = [
  text("Attribute", "attribute", `A key, or key=value. ${SCANNED}`),
  text("Payload", "payload", `Text in any message, argument or result. ${SCANNED}`),
];

const DURATION = range("Duration", "minMs", "maxMs", "ms");

export type ListNoun = "trace" | "call" | "session";

/** The groups of the filter menu, by their headings. */
export function facetGroups(noun: ListNoun): Record<string, Facet[]> {
  return noun === "call"
    ? {
        Call: [...OF_CALL, DURATION],
        Chain: [...OF_STRATEGY, ...OF_ATTEMPT],
        Trace: OF_TRACE,
        Spans: OF_SPANS,
      }
    : {
        Trace: [...OF_TRACE, DURATION],
        "One of its calls": [...OF_CALL, ...OF_STRATEGY],
        Spans: OF_SPANS,
      };
}

export const facetsOf = (noun: ListNoun) => Object.values(facetGroups(noun)).flat();

export const keysOf = (facet: Facet) =>
  facet.type === "range" ? [facet.key, facet.maxKey] : [facet.key];

export const filterKeys = (noun: ListNoun) => ["q", ...facetsOf(noun).flatMap(keysOf)];
