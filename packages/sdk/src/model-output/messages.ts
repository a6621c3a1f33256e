import type { ToolResult } from "../tool/result.ts";

/** Replaces one of the instructions to the model. A function is given the standard wording. */
export type Message = string | ((result: ToolResult, standard: string) => string);

export interface Messages {
  partial: Message;
  stale: Message;
  weakGrounding: Message;
  cut: Message;
  empty: Message;
  failed: Message;
  invalid: Message;
  needsInput: Message;
  writeFailed: Message;
  writeUnknown: Message;
  /** These follow the message of the failure. */
  handedOff: Message;
  queued: Message;
  repeat: Message;
}
