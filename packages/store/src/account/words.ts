/** What was said in a trace, and to whom. */
import type { SpanView } from "@belay/ingest";
import { readContent } from "@belay/ingest/content";
import { Attr } from "@belay/sdk/conventions";
import { choosePreviews } from "../traces/ranking.ts";
import type { TraceDetail } from "../views.ts";
import type { Account, CallRecord, Step } from "./account.ts";

type Side = "request" | "response";

/** The span's last message on that side or, if it holds data, each text that may be the one. */
function sayingsOf(span: SpanView, side: Side): string[] {
  const { input, output, arguments: given, result } = readContent(span);
  const [messages, speaker, data] =
    side === "request" ? [input, "user", given] : [output, "assistant", result];
  const message = messages.findLast(({ role, text }) => role === speaker && text);
  return message ? [message.text] : textsIn(data ?? "");
}

function textsIn(data: string): string[] {
  const texts = [data];
  try {
    JSON.parse(data, (_key, value: unknown) => typeof value === "string" && texts.push(value));
  } catch {
    // It is plain text.
  }
  return texts;
}

/** The whole request and response, of which the summary holds only the start. */
export function readExchange(trace: TraceDetail): Record<Side, string | undefined> {
  const chosen = choosePreviews(
    trace.spans.map((span) => ({
      fact: span.fact,
      preview(side) {
        const start = trace[side]?.trim().slice(0, 20);
        if (!start) return undefined;
        return sayingsOf(span, side)
          .map((text) => text.trim())
          .find((text) => text.slice(0, 1000).replace(/\s+/g, " ").startsWith(start));
      },
    })),
  );
  const textOf = (side: Side) =>
    chosen.find((preview) => preview.side === side)?.text ?? trace[side] ?? undefined;
  return { request: textOf("request"), response: textOf("response") };
}

/** What Belay handed the model, or else the tool's message in the run's next turn. */
export function readTold({ steps }: Account, call: CallRecord): string | undefined {
  const recorded = call.span.attributes[Attr.modelOutput];
  if (typeof recorded === "string") return recorded;
  const turns = steps.filter(({ run }) => run === call.run);
  const index = turns.findIndex(({ calls }) => calls.includes(call));
  const callId = call.fact.callId ?? askedId(turns[index], call);
  if (callId === undefined) return undefined;
  return turns[index + 1]?.models
    .flatMap((span) => readContent(span).input)
    .findLast((message) => message.role === "tool" && message.callId === callId)?.text;
}

/** Some dialects leave the id off the tool's span. The turn has it, if it asked for the tool once. */
function askedId(step: Step | undefined, { fact }: CallRecord): string | undefined {
  const asked = (step?.models ?? [])
    .flatMap((span) => readContent(span).output)
    .flatMap(({ toolCalls }) => toolCalls)
    .filter(({ name }) => name === fact.tool);
  const ids = new Set(asked.map(({ id }) => id));
  return ids.size === 1 ? asked[0]?.id : undefined;
}
