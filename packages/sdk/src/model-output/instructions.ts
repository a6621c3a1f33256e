import type { ToolResult } from "../tool/result.ts";
import type { Messages } from "./messages.ts";
import { getPresentation } from "./presentation.ts";
import * as wording from "./wording.ts";

/** What the model must do about a result, in the tool's own words where it has them. */
export function instructionsFor(result: ToolResult): string[] {
  const sentences: string[] = [];
  const say = (name: keyof Messages, standard: string) =>
    sentences.push(word(result, name, standard));

  switch (result.status) {
    case "ok":
    case "partial":
      if (result.status === "partial") say("partial", wording.partialWording(result));
      if (result.stale) say("stale", wording.staleWording(result, result.stale));
      if (result.weakGrounding) {
        say("weakGrounding", wording.weakGroundingWording(result.weakGrounding.owner));
      }
      break;
    case "empty":
      say("empty", wording.EMPTY_WORDING);
      if (result.stale) say("stale", wording.staleWording({}, result.stale));
      break;
    case "failed":
      if (getPresentation(result).isWrite) say("writeFailed", wording.writeFailedWording(result));
      else say("failed", wording.failedWording(result));
      break;
    case "unknown":
      say("writeUnknown", wording.writeUnknownWording(result));
      break;
    case "invalid":
      if (!result.needsInput) say("invalid", wording.invalidWording(result));
  }
  if (result.repeat) say("repeat", wording.repeatWording(result));
  if (result.action === "handoff") say("handedOff", wording.handedOffWording(result));
  if (result.action === "queue_retry") say("queued", wording.QUEUED_WORDING);
  if (result.needsInput) say("needsInput", wording.needsInputWording(result));
  return sentences;
}

export function word(result: ToolResult, name: keyof Messages, standard: string): string {
  const message = getPresentation(result).messages[name] ?? standard;
  return typeof message === "string" ? message : message(result, standard);
}
