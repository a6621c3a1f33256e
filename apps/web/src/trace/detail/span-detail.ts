import { readContent } from "@belay/ingest/content";
import { formatDuration, formatPercent } from "@belay/insights/numbers";
import { Attr } from "@belay/sdk/conventions";
import { type Account, readTold } from "@belay/store/account";
import type { SpanView } from "@belay/store/views";
import type { Mark } from "../../meaning/marks.ts";
import { spanMarks } from "../../meaning/span-marks.ts";
import { type Field, presentFields } from "../../ui/field-list.tsx";
import { formatTokens } from "../format-tokens.ts";
import { type Clipped, clip, clipPayload } from "../payload.ts";
import { spanLabel } from "../span-label.ts";
import { toWaterfallRows, type WaterfallRow } from "../waterfall/waterfall-rows.ts";
import { type Conversation, toConversation } from "./messages.ts";

export type Entry = Clipped & { label: string };

/** What the panel shows of a span. Its size is bounded, whatever the span holds. */
export interface SpanDetail {
  spanId: string;
  role: SpanView["fact"]["role"];
  label: string;
  marks: Mark[];
  fields: Field[];
  /** Of a call or of one of its attempts, as is `told`. */
  tool: string | undefined;
  error: Entry | undefined;
  told: Entry | undefined;
  /** With the waits and skips between them. */
  attempts: WaterfallRow[];
  payloads: Entry[];
  conversations: Conversation[];
  attributes: Entry[];
  events: { name: string; after: string; attributes: Entry[] }[];
  resource: Entry[];
  /** How many attributes and events were left out. */
  omitted: number;
}

const MAX_ATTRIBUTES = 200;
const MAX_EVENTS = 50;
const MAX_EVENT_ATTRIBUTES = 20;
const MAX_VALUE_LENGTH = 2000;
const MAX_ATTEMPT_ROWS = 40;

export function toSpanDetail(span: SpanView, account: Account): SpanDetail {
  const { fact } = span;
  const content = readContent(span);
  const call = account.calls.find((one) => one.span === span || one.attempts.includes(span));
  const isCall = fact.role === "call";
  const attempts = account.spans.filter(
    (other) => other.parentSpanId === span.spanId && other.fact.role === "attempt",
  );
  const shown = new Set([...content.keys, Attr.modelOutput]);
  const rest = Object.entries(span.attributes).filter(([key]) => !shown.has(key));
  const told = call && readTold(account, call);
  const given = call && !isCall ? readContent(call.span).arguments : content.arguments;

  let omitted = Math.max(span.events.length - MAX_EVENTS, 0);
  const entries = (attributes: SpanView["attributes"], max: number): Entry[] => {
    const all = Object.entries(attributes).sort(([a], [b]) => (a < b ? -1 : 1));
    omitted += Math.max(all.length - max, 0);
    return all.slice(0, max).map(([key, value]) => ({
      label: key.slice(0, MAX_VALUE_LENGTH),
      ...clip(value, MAX_VALUE_LENGTH),
    }));
  };
  return {
    spanId: span.spanId,
    role: fact.role,
    label: spanLabel(span),
    marks: spanMarks(fact),
    fields: fieldsOf(span),
    tool: call?.fact.tool,
    error: entryOf("Raw error", attemptErrors(attempts) || content.error)[0],
    told: entryOf("What the model was told", told)[0],
    attempts: toWaterfallRows([span, ...attempts.slice(0, MAX_ATTEMPT_ROWS)]).slice(1),
    payloads: [
      ...entryOf(isCall || call ? "Arguments" : "Input", given),
      ...entryOf(
        isCall ? "Result" : "Output",
        content.result === told ? undefined : content.result,
      ),
    ],
    conversations: [
      ...toConversation("Input", content.input),
      ...toConversation("Output", content.output),
    ],
    attributes: entries(Object.fromEntries(rest), MAX_ATTRIBUTES),
    events: span.events.slice(0, MAX_EVENTS).map(({ name, timeUnixNano, attributes }) => ({
      name: name.slice(0, MAX_VALUE_LENGTH),
      after: formatDuration(Math.max(Number(timeUnixNano) / 1000 - fact.startUs, 0) / 1000),
      attributes: entries(attributes, MAX_EVENT_ATTRIBUTES),
    })),
    resource: entries(span.resource, MAX_ATTRIBUTES),
    omitted,
  };
}

function entryOf(label: string, text: string | undefined): Entry[] {
  return text ? [{ label, ...clipPayload(text) }] : [];
}

/** A call that was rescued has no error of its own, and one that failed has only the last. */
function attemptErrors(attempts: readonly SpanView[]): string {
  const errors = attempts.flatMap((span) => {
    const { error } = readContent(span);
    return error ? { error, line: `${spanLabel(span)}: ${error}` } : [];
  });
  return errors.map(({ error, line }) => (attempts.length > 1 ? line : error)).join("\n");
}

function fieldsOf({ fact, name, spanId, attributes }: SpanView): Field[] {
  const budgetMs = attributes[Attr.budgetMs];
  const duration = (ms: number | undefined) => ms !== undefined && formatDuration(ms);
  return presentFields({
    Duration: formatDuration(fact.durationNs / 1e6),
    Budget: typeof budgetMs === "number" && formatDuration(budgetMs),
    ...(fact.role === "call" && { Effect: fact.isWrite && "Write", "Served by": fact.servedBy }),
    ...(fact.role === "attempt" && {
      Tier: fact.tier === 0 ? "Primary" : `Fallback ${fact.tier}`,
      Timeout: duration(fact.timeoutMs),
      "Waited before": duration(fact.backoffMs),
      "Asked to wait": duration(fact.retryAfterMs),
    }),
    Tokens: fact.role === "model" && formatTokens(fact),
    Completeness:
      "completeness" in fact && fact.completeness !== undefined && formatPercent(fact.completeness),
    "Span name": name.slice(0, MAX_VALUE_LENGTH),
    "Span id": spanId,
  });
}
