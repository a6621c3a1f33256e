/** What was said in a trace, and to whom. */
import type { SpanView } from "@belay/ingest";
import { readContent } from "@belay/ingest/content";
import { Attr } from "@belay/sdk/conventions";
import { choosePreviews } from "../traces/ranking.ts";
import type { TraceDetail } from "../views.ts";
import type { Account, CallRecord, Step } from "./account.ts";

type Side = "request" | "response";

function sayingOf(span: SpanView, side: Side): string | undefined {
  const { input, output, arguments: given, result } = readContent(span);
  if (side === "request") return input.findLast(({ role }) => role === "user")?.text ?? given;
  return output.findLast(({ role, text }) => role === "assistant" && text)?.text ?? result;
}

/** The whole request and response, of which the summary holds only the start. */
export function readExchange(trace: TraceDetail): Record<Side, string | undefined> {
  const chosen = choosePreviews(
    trace.spans.map((span) => ({
      fact: span.fact,
      preview(side) {
        const start = trace[side]?.slice(0, 20);
        if (!start) return undefined;
        const whole = sayingOf(span, side);
        return whole?.replace(/\s+/g, " ").trim().startsWith(start) ? whole : undefined;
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
