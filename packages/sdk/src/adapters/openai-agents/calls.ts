import type { FunctionTool, RunContext, tool } from "@openai/agents";
import { isRecord, toJsonText } from "../../json.ts";
import { callOptions, type SessionOption } from "../shared/library-call.ts";
import { type DataReply, withNote } from "../shared/reply.ts";

/** The library's `tool`, from the copy that the app runs: only that copy can parse for its runner. */
export type BuildTool = typeof tool;
export type Details = Parameters<FunctionTool["invoke"]>[2];

/** The `invoke` of each tool that runs through Belay already. */
export const belayed = new WeakSet<object>();

export function optionsOf<Context>(
  session: SessionOption<RunContext<Context>>,
  runContext: RunContext<Context>,
  details: Details,
) {
  const { signal, toolCall } = details ?? {};
  const call = { signal, callId: toolCall?.callId, turn: toolCall, context: runContext.context };
  return callOptions(call, session, runContext);
}

/** The library keeps hidden properties on these, which a spread would lose. */
export function copyWith<Source extends object>(source: Source, changes: Partial<Source>): Source {
  const descriptors = {
    ...Object.getOwnPropertyDescriptors(source),
    ...Object.getOwnPropertyDescriptors(changes),
  };
  return Object.create(Object.getPrototypeOf(source), descriptors);
}

/** An output schema leaves no room for a note, and the model must not go without it. */
export function outputOf({ data, note }: DataReply<unknown>, hasSchema: boolean): unknown {
  if (note === undefined) return data;
  const blocks = [data].flat();
  const content =
    typeof data === "string" || !blocks.every(isBlock) || blocks.length === 0
      ? asText(data)
      : blocks;
  if (hasSchema) throw new Error(`${asText(data)}\n\n${note}`);
  return withNote(content, note);
}

function asText(data: unknown): string {
  return typeof data === "string" ? data : toJsonText(data);
}

function isBlock(value: unknown): boolean {
  return isRecord(value) && ["text", "image", "file"].some((type) => value.type === type);
}
