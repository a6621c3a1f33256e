import { toModelText } from "../../model-output/to-model-output.ts";
import type { ToolResult } from "../../tool/result.ts";

/** Belay's own words for the model. */
export interface TextReply {
  text: string;
  isError: boolean;
}

/** What a wrapped tool or its fallback returned. */
export interface DataReply<Output> {
  data: Output;
  /** What the model must be told as well, such as the age of the data. */
  note: string | undefined;
  /** The data is the tool's own account of its failure. */
  isError: boolean;
}

export type Reply<Output> = DataReply<Output> | TextReply;

export function isFailure({ status }: Pick<ToolResult, "status">): boolean {
  return status === "failed" || status === "unknown" || status === "invalid";
}

export function textReply(result: ToolResult): TextReply {
  return { text: toModelText(result), isError: isFailure(result) };
}

/** Every library here writes a block of text in this way. */
export function textBlock(text: string) {
  return { type: "text" as const, text };
}

/** A tool's content, followed by the note. Blocks stay blocks, so that an image is still seen. */
export function withNote<Block>(content: string | Block[], note: string | undefined) {
  if (note === undefined) return content;
  return typeof content === "string" ? `${content}\n\n${note}` : [...content, textBlock(note)];
}
