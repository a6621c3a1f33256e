import type { CallbackManagerForToolRun } from "@langchain/core/callbacks/manager";
import { isDirectToolOutput, ToolMessage } from "@langchain/core/messages";
import {
  type StructuredTool,
  ToolInputParsingException,
  type ToolRunnableConfig,
} from "@langchain/core/tools";
import { isRecord, toJsonText } from "../../json.ts";
import type { Declaration } from "../shared/declaration.ts";
import { Refusal } from "../shared/refusal.ts";
import { type Reply, withNote } from "../shared/reply.ts";
import { StatedFailure, wrapTool } from "../shared/wrap-tool.ts";
import { cutOffArguments, messageOf, optionsOf, type Session } from "./calls.ts";

type Answer = (input: unknown, config: ToolRunnableConfig | undefined, error: Error) => unknown;

/** Belay goes around the tool's function alone, so its schema, callbacks and format stay as they were. */
export function wrapStructuredTool(
  tool: StructuredTool,
  declaration: Declaration | undefined,
  session: Session,
): StructuredTool {
  const wrapped = wrapTool(tool, declaration);
  const hasArtifact = tool.responseFormat === "content_and_artifact";

  function outputOf(reply: Reply<unknown>, config: ToolRunnableConfig | undefined) {
    if ("text" in reply) {
      const message = messageOf(tool.name, reply, config);
      return hasArtifact ? [message, undefined] : message;
    }
    const { data, note } = reply;
    if (note === undefined) return data;
    return hasArtifact && Array.isArray(data)
      ? [annotate(data[0], note), data[1]]
      : annotate(data, note);
  }

  async function _call(
    input: unknown,
    runManager?: CallbackManagerForToolRun,
    config?: ToolRunnableConfig,
  ) {
    const options = optionsOf(session, config);
    const cutOff = Refusal.ofText(cutOffArguments(config) ?? "");
    if (cutOff) return outputOf(await wrapped.refuse(cutOff, options), config);
    const reply = await wrapped.call(input, options, async (signal) => {
      // biome-ignore lint/complexity/useLiteralKeys: it is protected.
      const returned: unknown = await tool["_call"](input, runManager, { ...config, signal });
      const output = isGenerator(returned) ? await relay(returned, runManager, signal) : returned;
      if (ToolMessage.isInstance(output) && output.status === "error")
        throw new StatedFailure(output);
      return output;
    });
    return outputOf(reply, config);
  }

  const copy: StructuredTool = Object.create(Object.getPrototypeOf(tool));
  return catchingBadInput(Object.assign(copy, tool, { _call }), async (input, config, error) => {
    const standard = "~standard" in tool.schema ? tool.schema["~standard"] : undefined;
    const issues = (await standard?.validate(input))?.issues;
    const refusal = new Refusal(input, issues ?? error);
    return messageOf(tool.name, await wrapped.refuse(refusal, optionsOf(session, config)), config);
  });
}

/** LangChain checks the input before a tool's function runs, and would show the model a stack trace. */
export function catchingBadInput(tool: StructuredTool, answer: Answer): StructuredTool {
  const { call } = Object.getPrototypeOf(tool);
  return Object.assign(tool, {
    async call(input: unknown, config?: ToolRunnableConfig, tags?: string[]) {
      try {
        return await call.call(tool, input, config, tags);
      } catch (error) {
        if (isBadInput(error)) return answer(input, config, error);
        throw error;
      }
    },
  });
}

/** An app that uses `require` has a copy of LangChain of its own, with other classes. */
function isBadInput(error: unknown): error is Error {
  if (error instanceof ToolInputParsingException) return true;
  return error instanceof Error && error.constructor.name === "ToolInputParsingException";
}

function isGenerator(value: unknown): value is AsyncGenerator {
  return isRecord(value) && Symbol.asyncIterator in value && typeof value.next === "function";
}

/** A streaming tool yields events, and returns its result. */
async function relay(
  events: AsyncGenerator,
  runManager: CallbackManagerForToolRun | undefined,
  signal: AbortSignal,
): Promise<unknown> {
  try {
    for (;;) {
      const { done, value } = await events.next();
      if (done) return value;
      signal.throwIfAborted();
      await runManager?.handleToolEvent(value);
    }
  } finally {
    await events.return(undefined);
  }
}

function annotate(output: unknown, note: string): unknown {
  if (ToolMessage.isInstance(output)) {
    const { name, tool_call_id, status, artifact, metadata } = output;
    const content = withNote(output.content, note);
    return new ToolMessage({ name, tool_call_id, status, artifact, metadata, content });
  }
  // A `Command` holds no text of its own.
  if (isDirectToolOutput(output)) return output;
  const isBlocks =
    Array.isArray(output) && output.every((item) => isRecord(item) && "type" in item);
  return withNote(typeof output === "string" || isBlocks ? output : toJsonText(output), note);
}
