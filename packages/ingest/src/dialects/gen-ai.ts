import { Attr, Operation } from "@belay/sdk/conventions";
import type { Span } from "../protobuf/read-span.ts";
import { asCount, asLabel } from "../values.ts";
import type { ContentSource, Dialect, Reading, Slot } from "./dialect.ts";
import { callReading, type ModelKeys, modelReading, runReading } from "./readings.ts";
import { errorInResult, isAdkError } from "./result-error.ts";

export const GEN_AI_MODEL_KEYS: ModelKeys = {
  model: [Attr.responseModel, Attr.requestModel],
  input: [Attr.inputTokens, "gen_ai.usage.prompt_tokens"],
  output: [Attr.outputTokens, "gen_ai.usage.completion_tokens"],
};

/** Evidence of a model call on a span that names a model and no operation. */
const MODEL_CALL_KEYS = [Attr.provider, "gen_ai.system", ...GEN_AI_MODEL_KEYS.input];

const ADK_RESULT = "gcp.vertex.agent.tool_response";

/** Today's key, the one before it, then those of Google's ADK and of hand-written spans. */
const CONTENT_KEYS: Partial<Record<Slot, string[]>> = {
  request: [
    Attr.inputMessages,
    "gen_ai.prompt",
    "gcp.vertex.agent.llm_request",
    "gen_ai.input.content",
  ],
  response: [
    Attr.outputMessages,
    "gen_ai.completion",
    "gcp.vertex.agent.llm_response",
    "gen_ai.output.content",
  ],
  system: ["gen_ai.system_instructions", "system_prompt"],
  arguments: [Attr.toolArguments, "gcp.vertex.agent.tool_call_args", "gen_ai.tool.input"],
  result: [Attr.toolResult, ADK_RESULT, "gen_ai.tool.output"],
};

/** Before version 1.37 each message was an event, as it still is in Strands. */
const GIVEN_EVENT = /^gen_ai\.(system|user|assistant|tool)\.message$/;
const ANSWER_EVENT = /^gen_ai\.choice$/;

/** OpenTelemetry's GenAI and MCP conventions, under their old and new names. */
export const genAi: Dialect = {
  sessionKeys: ["gcp.vertex.agent.session_id"],
  userKeys: ["enduser.id"],

  read(span) {
    const { attributes } = span;
    switch (attributes.get(Attr.operation)) {
      case Operation.model:
      case "generate_content":
      case "text_completion":
      case "embeddings":
        return modelReading(span, GEN_AI_MODEL_KEYS);
      case Operation.call:
        return readCall(span);
      case Operation.run:
        return runReading(span, agentInName(span));
      case "invoke_workflow":
        return runReading(
          span,
          asLabel(attributes.get("gen_ai.workflow.name")) ?? subjectOf(span, "invoke_workflow"),
        );
      case "agent_step":
        return { role: "step", step: asCount(subjectOf(span, "step")) };
      case "execute_event_loop_cycle":
      case undefined:
        return readWithoutOperation(span);
      default:
        return undefined;
    }
  },

  contentKeys: CONTENT_KEYS,

  eventContent({ events }, slot) {
    const keys = CONTENT_KEYS[slot] ?? [];
    const copies = events.flatMap(({ attributes }) => keys.map((key) => attributes.get(key)));
    return [...copies.reverse(), inMessageEvents(events, slot)];
  },
};

/** A tool's span has the same events as a model's: its arguments are given, and it answers. */
function inMessageEvents(events: ContentSource["events"], slot: Slot): unknown {
  if (slot === "system" || slot === "toolCalls") return undefined;
  const isGiven = slot === "request" || slot === "arguments";
  const messages = events.flatMap(({ name, attributes }) => {
    const match = (isGiven ? GIVEN_EVENT : ANSWER_EVENT).exec(name);
    if (!match) return [];
    const content = attributes.get(isGiven ? "content" : "message");
    return { role: match[1] ?? "assistant", content, tool_calls: attributes.get("tool_calls") };
  });
  if (slot === "arguments" || slot === "result") return messages.at(-1)?.content;
  return messages.length > 0 ? messages : undefined;
}

/** What follows the operation in a name such as "execute_tool search". */
export function subjectOf({ name }: Span, operation: string): string | undefined {
  return name.startsWith(`${operation} `) ? asLabel(name.slice(operation.length + 1)) : undefined;
}

/** The AI SDK names an agent's span after its model. */
function agentInName(span: Span): string | undefined {
  const subject = subjectOf(span, Operation.run);
  return subject === span.attributes.get(Attr.requestModel) ? undefined : subject;
}

function readCall(span: Span): Reading {
  const { attributes } = span;
  const tool =
    asLabel(attributes.get(Attr.toolName)) ??
    subjectOf(span, Operation.call) ??
    subjectOf(span, "tools/call");
  // ADK adds one such span to the spans of calls that ran in parallel.
  if (tool === "(merged tools)") return { role: "other" };

  return callReading(span, {
    tool,
    callId: asLabel(attributes.get(Attr.toolCallId)),
    failed: attributes.get("gen_ai.tool.status") === "error",
    error:
      errorInResult(attributes.get(Attr.toolResult)) ??
      errorInResult(attributes.get(ADK_RESULT), isAdkError),
  });
}

function readWithoutOperation(span: Span): Reading | undefined {
  const { attributes, name } = span;
  if (attributes.get("mcp.method.name") === "tools/call" || name.startsWith(`${Operation.call} `)) {
    return readCall(span);
  }
  // One turn of Strands' loop, in JavaScript and in Python.
  if (name === "execute_agent_loop_cycle" || name === "execute_event_loop_cycle") {
    return { role: "step", step: undefined };
  }
  if (name.startsWith(`${Operation.run} `)) return runReading(span, agentInName(span));
  const isModelCall =
    GEN_AI_MODEL_KEYS.model.some((key) => attributes.has(key)) &&
    MODEL_CALL_KEYS.some((key) => attributes.has(key));
  return isModelCall ? modelReading(span, GEN_AI_MODEL_KEYS) : undefined;
}
