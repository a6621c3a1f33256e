import { isRecord, toJsonText } from "../../json.ts";
import { instructionsFor } from "../../model-output/instructions.ts";
import type { CallOptions } from "../../tool/call-request.ts";
import type { ToolResult } from "../../tool/result.ts";
import { type Carrier, seeingContext } from "./carried-context.ts";
import { type Declaration, defineDeclared } from "./declaration.ts";
import { type Refusal, unlessRefused } from "./refusal.ts";
import { isFailure, type Reply, type TextReply, textReply } from "./reply.ts";

/** A failure that a tool worded for the model, in its library's way. The model still gets it. */
export class StatedFailure extends Error {
  override readonly name = "StatedFailure";
  readonly output: unknown;

  constructor(output: unknown) {
    super(toJsonText(output));
    this.output = output;
  }
}

export interface WrappedTool {
  /** `run` runs the library's tool once, with the signal of that attempt. */
  call<Output>(
    input: unknown,
    options: CallOptions,
    run: (signal: AbortSignal) => Output | PromiseLike<Output>,
  ): Promise<Reply<Output>>;
  /** Records a call whose arguments the library would not take, and words the feedback. */
  refuse(refusal: Refusal, options: CallOptions): Promise<TextReply>;
}

/** Puts a chain under a library's own tool. What the tool returns keeps its shape and its size. */
export function wrapTool(
  { name, description }: { name: string; description?: string | undefined },
  declaration: Declaration | undefined,
): WrappedTool;
export function wrapTool(
  { name, description }: { name: string; description?: string | undefined },
  declaration: Declaration | undefined,
) {
  const tool = defineDeclared<Carrier>(
    { name, description, input: unlessRefused, maxOutputChars: Number.MAX_SAFE_INTEGER },
    async (_input, { context, signal }) => unlessMcpError(await context.run(signal)),
    seeingContext(declaration),
  );
  const call = (input: unknown, options: CallOptions, run: Carrier["run"]) =>
    tool.call(input, { ...options, context: { context: options.context, run } });
  return {
    call: (...given: Parameters<typeof call>) => call(...given).then(replyOf),
    refuse: (refusal: Refusal, options: CallOptions) =>
      call(refusal, options, () => {}).then(textReply),
  };
}

/** Each of these libraries can hand on an MCP result as it came. */
function unlessMcpError(output: unknown): unknown {
  if (isRecord(output) && output.isError === true && Array.isArray(output.content))
    throw new StatedFailure(output);
  return output;
}

function replyOf(result: ToolResult): Reply<unknown> {
  const cause = isFailure(result) ? result.failure?.cause : undefined;
  if (cause instanceof StatedFailure)
    return { data: cause.output, note: noteOn(result), isError: true };
  // A write that was done earlier may have left no data.
  const hasData = "data" in result && !(result.repeat && result.data === undefined);
  return hasData ? { data: result.data, note: noteOn(result), isError: false } : textReply(result);
}

function noteOn(result: ToolResult): string | undefined {
  return instructionsFor(result).join(" ") || undefined;
}
