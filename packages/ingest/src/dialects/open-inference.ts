import { asLabel, firstOf } from "../values.ts";
import type { Dialect } from "./dialect.ts";
import { GEN_AI_MODEL_KEYS } from "./gen-ai.ts";
import { callReading, modelReading, runReading } from "./readings.ts";
import { errorInResult } from "./result-error.ts";

const MODEL_KEYS = {
  model: ["llm.model_name", "embedding.model_name", ...GEN_AI_MODEL_KEYS.model],
  input: ["llm.token_count.prompt", ...GEN_AI_MODEL_KEYS.input],
  output: ["llm.token_count.completion", ...GEN_AI_MODEL_KEYS.output],
};

const [INPUT, OUTPUT] = ["input.value", "output.value"];

/** Arize's OpenInference, as Phoenix's instrumentations write it. */
export const openInference: Dialect = {
  agentKeys: ["agent.name"],
  sessionKeys: ["session.id"],

  read(span) {
    const { attributes } = span;
    switch (asLabel(attributes.get("openinference.span.kind"))?.toUpperCase()) {
      case "AGENT":
        return runReading(span, asLabel(span.name));
      case "LLM":
      case "EMBEDDING":
        return modelReading(span, MODEL_KEYS);
      case "TOOL":
        return callReading(span, {
          tool: asLabel(attributes.get("tool.name")),
          callId: firstOf(attributes, ["tool.id", "tool_call.id"], asLabel),
          error: errorInResult(attributes.get(OUTPUT)),
        });
      default:
        return undefined;
    }
  },

  contentKeys: {
    request: ["llm.input_messages.", INPUT],
    response: ["llm.output_messages.", OUTPUT],
    arguments: [INPUT],
    result: [OUTPUT],
  },
};
