import type { ToolDefinition } from "../tool/definition.ts";
import type { ToolResult } from "../tool/result.ts";
import type { Messages } from "./messages.ts";

/** What a tool says about how its results are put to the model. */
export interface Presentation {
  isWrite: boolean;
  maxOutputChars: number;
  messages: Partial<Messages>;
}

const STANDARD: Presentation = { isWrite: false, maxOutputChars: 20_000, messages: {} };
const PRESENTATION = Symbol.for("belay.Presentation");

/** Undefined for a read with standard wording, whose results then carry nothing extra. */
export function presentationOf(tool: ToolDefinition): Presentation | undefined {
  const { maxOutputChars = STANDARD.maxOutputChars, messages = {} } = tool;
  if (tool.effect === "read" && !tool.maxOutputChars && !tool.messages) return undefined;
  return { isWrite: tool.effect === "write", maxOutputChars, messages };
}

export function setPresentation(result: ToolResult, presentation: Presentation): void {
  Object.assign(result, { [PRESENTATION]: presentation });
}

export function getPresentation(result: ToolResult & { [PRESENTATION]?: Presentation }) {
  return result[PRESENTATION] ?? STANDARD;
}
