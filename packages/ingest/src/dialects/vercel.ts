import { asLabel } from "../values.ts";
import type { Dialect } from "./dialect.ts";
import { GEN_AI_MODEL_KEYS } from "./gen-ai.ts";
import { callReading, modelReading, runReading } from "./readings.ts";
import { errorInResult } from "./result-error.ts";

const MODEL_KEYS = {
  model: ["ai.response.model", "ai.model.id"],
  input: [
    "ai.usage.inputTokens",
    "ai.usage.promptTokens",
    "ai.usage.tokens",
    ...GEN_AI_MODEL_KEYS.input,
  ],
  output: ["ai.usage.outputTokens", "ai.usage.completionTokens", ...GEN_AI_MODEL_KEYS.output],
};

const RESULT = "ai.toolCall.result";

/** The `ai.*` spans of Vercel's AI SDK. Its newer integration writes GenAI spans instead. */
export const vercel: Dialect = {
  agentKeys: ["ai.telemetry.functionId"],
  sessionKeys: ["ai.telemetry.metadata.sessionId"],
  userKeys: ["ai.telemetry.metadata.userId"],

  read(span) {
    const { attributes } = span;
    const operation = attributes.get("ai.operationId");
    if (typeof operation !== "string") return undefined;
    if (operation === "ai.toolCall") {
      return callReading(span, {
        tool: asLabel(attributes.get("ai.toolCall.name")),
        callId: asLabel(attributes.get("ai.toolCall.id")),
        error: errorInResult(attributes.get(RESULT)),
      });
    }
    if (/\.do(Generate|Stream|Embed)$/.test(operation)) return modelReading(span, MODEL_KEYS);
    if (/^ai\.(generate|stream)(Text|Object)$/.test(operation)) return runReading(span, undefined);
    return { role: "other" };
  },

  contentKeys: {
    request: ["ai.prompt", "ai.prompt.messages"],
    response: ["ai.response.text", "ai.response.object"],
    toolCalls: ["ai.response.toolCalls"],
    arguments: ["ai.toolCall.args"],
    result: [RESULT],
  },
};
