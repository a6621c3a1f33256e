import type { SpanContext } from "@opentelemetry/api";
import type { RunScope } from "../agent/run-scope.ts";
import { type Brief, MAX_NAME_CHARS, MAX_TEXT_CHARS } from "../journal/entry.ts";
import { toJsonText } from "../json.ts";
import { runtime } from "../runtime.ts";
import { headOf } from "../text.ts";
import { DEFAULT_CONTENT, scrub } from "../tracing/content.ts";
import { DEFAULT_QUEUE } from "./contract.ts";

const MAX_REQUEST_CHARS = 8000;
const MAX_EARLIER_CALL_CHARS = 1000;
/** Room for the mark that says a text was cut. */
const MARK_CHARS = 50;

export interface Subject {
  queue: string | undefined;
  arguments: unknown;
  run: RunScope | undefined;
  sessionId: string | undefined;
  span: SpanContext | undefined;
}

/** With content off, a person still gets the arguments, without which there is no job to finish. */
export function writeBrief({ queue, arguments: input, run, sessionId, span }: Subject): Brief {
  const tellsStory = mayTellStory();
  const label = (text: string | undefined) =>
    text === undefined ? text : headOf(String(text), MAX_NAME_CHARS);
  return {
    queue: queue || DEFAULT_QUEUE,
    arguments: clip(toJsonText(input), MAX_TEXT_CHARS - MARK_CHARS),
    request:
      tellsStory && run?.request !== undefined
        ? excerpt(run.request, MAX_REQUEST_CHARS)
        : undefined,
    history: (run?.history ?? []).map(({ given, result }) => ({
      tool: result.tool,
      outcome: result.status,
      arguments: tellsStory ? excerpt(given, MAX_EARLIER_CALL_CHARS) : "",
      result:
        tellsStory && "data" in result ? excerpt(result.data, MAX_EARLIER_CALL_CHARS) : undefined,
    })),
    agent: label(run?.agent),
    sessionId: label(sessionId),
    userId: label(run?.userId),
    traceId: span?.traceId,
    spanId: span?.spanId,
  };
}

export function mayTellStory(): boolean {
  return runtime.sink?.content.to !== "nobody";
}

/** Redacts, with the user's redactor too, and cuts. */
export function clip(text: string, maxChars: number): string {
  return scrub(text, "handoff", { ...(runtime.sink?.content ?? DEFAULT_CONTENT), maxChars });
}

function excerpt(value: unknown, maxChars: number): string {
  try {
    return clip(typeof value === "string" ? value : toJsonText(value), maxChars);
  } catch {
    return "[unreadable]";
  }
}
