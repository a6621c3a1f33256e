import { Attr } from "@belay/sdk/conventions";
import { asLabel, firstOf } from "../values.ts";
import type { Dialect } from "./dialect.ts";
import { GEN_AI_MODEL_KEYS } from "./gen-ai.ts";
import { callReading, modelReading, runReading } from "./readings.ts";
import { errorInResult } from "./result-error.ts";

const ENTITY_NAME = "traceloop.entity.name";
const [INPUT, OUTPUT] = ["traceloop.entity.input", "traceloop.entity.output"];

/** Traceloop's OpenLLMetry. Its newer model spans are plain GenAI spans. */
export const openLlmetry: Dialect = {
  sessionKeys: ["traceloop.association.properties.session_id"],
  userKeys: ["traceloop.association.properties.user_id"],

  read(span) {
    const { attributes } = span;
    switch (attributes.get("traceloop.span.kind")) {
      case "agent":
      case "workflow":
        return runReading(span, asLabel(attributes.get(ENTITY_NAME)));
      case "tool":
        return callReading(span, {
          tool: firstOf(attributes, [Attr.toolName, ENTITY_NAME], asLabel),
          callId: asLabel(attributes.get(Attr.toolCallId)),
          error: errorInResult(attributes.get(OUTPUT) ?? attributes.get(Attr.toolResult)),
        });
      default:
        return attributes.has("llm.request.type")
          ? modelReading(span, GEN_AI_MODEL_KEYS)
          : undefined;
    }
  },

  contentKeys: {
    request: ["gen_ai.prompt.", INPUT],
    response: ["gen_ai.completion.", OUTPUT],
    arguments: [INPUT],
    result: [OUTPUT],
  },
};
