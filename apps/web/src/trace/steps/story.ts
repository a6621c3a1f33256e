import { readContent } from "@belay/ingest/content";
import { type Account, type CallRecord, readExchange, type Step } from "@belay/store/account";
import type { SpanView, TraceDetail } from "@belay/store/views";
import type { Mark } from "../../meaning/marks.ts";
import { spanMarks } from "../../meaning/span-marks.ts";
import { formatTokens } from "../format-tokens.ts";
import { type Clipped, clipSaying, oneLine } from "../payload.ts";
import { spanLabel } from "../span-label.ts";
import { abridge, type Gap } from "./abridge.ts";

/** A line that opens to show one span. */
export interface Line {
  spanId: string;
  /** Its own span, and those that it speaks for. */
  holds: string[];
  title: string;
  subject: string;
  marks: Mark[];
  tokens?: string;
  durationMs: number;
}

export interface StoryStep {
  turn: Line | undefined;
  said: string;
  calls: (Line | Gap)[];
  /** Calls that the model asked for, in a step where none has a span. */
  asked: string[];
}

/** The plain account of a trace. Its size is bounded, whatever the trace holds. */
export interface Story {
  request: Clipped | undefined;
  steps: (StoryStep | Gap)[];
  response: Clipped | undefined;
  isFinished: boolean;
}

const MAX_STEPS = 60;
const MAX_CALLS = 240;
const MIN_CALLS_PER_STEP = 6;
const MAX_CALLS_PER_STEP = 60;

export function toStory(trace: TraceDetail, account: Account, linked: SpanView | undefined): Story {
  const { request, response } = readExchange(trace);
  const notable = ({ fact, attempts }: CallRecord) => fact.outcome !== "ok" || attempts.length > 1;
  const pinned = ({ span, attempts }: CallRecord) =>
    [span, ...attempts].some((one) => one === linked);
  const share = MAX_CALLS / Math.min(account.steps.length, MAX_STEPS);
  const callLimit = Math.min(Math.max(share, MIN_CALLS_PER_STEP), MAX_CALLS_PER_STEP);
  const hasManyRuns = new Set(account.steps.map(({ run }) => run)).size > 1;

  const toStep = (step: Step): StoryStep => {
    const output =
      step.models.map((span) => readContent(span).output).find((all) => all.length > 0) ?? [];
    const said = output
      .map(({ text }) => text)
      .join("\n")
      .trim();
    const asked = step.calls.length > 0 ? [] : output.flatMap(({ toolCalls }) => toolCalls);
    return {
      turn: turnLine(step, hasManyRuns),
      said: said === response?.trim() ? "" : oneLine(said),
      calls: abridge(step.calls, callLimit, { notable, pinned }).map((entry) =>
        "item" in entry ? callLine(entry.item) : entry,
      ),
      asked: asked
        .slice(0, callLimit)
        .map((call) => oneLine(`${call.name} ${call.arguments ?? ""}`)),
    };
  };
  return {
    request: request === undefined ? undefined : clipSaying(request),
    steps: abridge(account.steps, MAX_STEPS, {
      notable: ({ calls, models }) =>
        calls.some(notable) || models.some(({ fact }) => fact.isError),
      pinned: ({ calls }) => calls.some(pinned),
    }).map((entry) => ("item" in entry ? toStep(entry.item) : entry)),
    response: response === undefined ? undefined : clipSaying(response),
    isFinished: trace.hasRoot,
  };
}

function turnLine(step: Step, namesAgent: boolean): Line | undefined {
  const { span, number, models, run } = step;
  if (!span) return undefined;
  const [model] = models;
  const names = [namesAgent && run && spanLabel(run), model && spanLabel(model)];
  return {
    spanId: (model ?? span).spanId,
    holds: [span, ...models].map(({ spanId }) => spanId),
    title: `Step ${number}`,
    subject: names.filter(Boolean).join(" · "),
    marks: model ? spanMarks(model.fact) : [],
    tokens: formatTokens(step),
    durationMs: durationOf(span, step.calls),
  };
}

/** A step that is inferred from a model turn lasts until its last call ends. */
function durationOf({ fact: first }: SpanView, calls: readonly CallRecord[]): number {
  const endNs = calls.reduce(
    (end, { fact }) => Math.max(end, (fact.startUs - first.startUs) * 1000 + fact.durationNs),
    first.durationNs,
  );
  return endNs / 1e6;
}

function callLine({ span, fact, attempts }: CallRecord): Line {
  return {
    spanId: span.spanId,
    holds: [span, ...attempts.slice(0, MAX_CALLS_PER_STEP)].map(({ spanId }) => spanId),
    title: spanLabel(span),
    subject: oneLine(readContent(span).arguments),
    marks: spanMarks(fact),
    durationMs: fact.durationNs / 1e6,
  };
}
