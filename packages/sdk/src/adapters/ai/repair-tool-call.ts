import {
  InvalidToolInputError,
  type ToolCallRepairFunction,
  type ToolExecutionOptions,
  type ToolSet,
} from "ai";
import { parseArgumentText } from "../../arguments/parse-text.ts";
import { Refusal } from "../shared/refusal.ts";

type Feedback = (
  text: string,
  refusal: Refusal,
  execution: ToolExecutionOptions<unknown>,
) => Promise<string>;

/** By a tool's `execute`, which outlives a spread of the tool. */
export const feedbackFor = new WeakMap<object, Feedback>();

/**
 * For the AI SDK's option of the same name. Arguments that the SDK cannot read never reach a tool.
 * This undoes harmless wrapping, and otherwise records the call and gives Belay's feedback.
 */
export async function repairToolCall<Tools extends ToolSet>({
  toolCall,
  tools,
  error,
  messages,
  abortSignal,
}: Parameters<ToolCallRepairFunction<Tools>>[0]): ReturnType<ToolCallRepairFunction<Tools>> {
  const { toolName, toolCallId, input: text } = toolCall;
  const execute = tools[toolName]?.execute;
  const feedback = execute && feedbackFor.get(execute);
  if (!feedback || !InvalidToolInputError.isInstance(error)) return null;

  const parsed = parseArgumentText(text);
  const isWrapped = /^\s*[`"]/.test(text);
  if (isWrapped && !parsed.problem) return { ...toolCall, input: JSON.stringify(parsed.value) };
  const refusal = Refusal.ofText(text) ?? new Refusal(text, error);
  // The SDK shows the model this error's message, and apps look for its class.
  error.message = await feedback(text, refusal, {
    toolCallId,
    messages,
    abortSignal,
    context: undefined,
  });
  return null;
}
