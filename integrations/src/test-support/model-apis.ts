import { replies, streams } from "./servers.ts";

/** Has a client's own retries follow at once. */
export const NO_WAIT = { "retry-after-ms": "1" };

const openAiBody = (type, code) => ({ error: { message: "No.", type, code, param: null } });
const anthropicBody = (type, details) => ({
  type: "error",
  error: { type, message: "No.", details },
});

export const openAiError = (status, type, code = null, headers = {}) =>
  replies(status, openAiBody(type, code), headers);

export const anthropicError = (status, type, details = undefined, headers = {}) =>
  replies(status, anthropicBody(type, details), headers);

export const openAiStreamError = (type, code = null) => streams(openAiBody(type, code));

export function anthropicStreamError(type) {
  const usage = { input_tokens: 1, output_tokens: 0 };
  const message = {
    id: "msg_1",
    type: "message",
    role: "assistant",
    model: "m",
    content: [],
    usage,
  };
  return streams({ type: "message_start", message }, anthropicBody(type));
}

export async function drain(stream) {
  for await (const part of await stream) if (part.type === "error") throw part.error;
}
