import type { Tool as AiTool, ToolExecutionOptions } from "ai";
import { isRecord, toJsonText } from "../../json.ts";
import type { CallOptions } from "../../tool/call-request.ts";
import { type Reply, textBlock } from "../shared/reply.ts";
import type { WrappedTool } from "../shared/wrap-tool.ts";

type Execution = ToolExecutionOptions<unknown>;
type ToModelOutput = NonNullable<AiTool["toModelOutput"]>;
type ModelView = Awaited<ReturnType<ToModelOutput>>;

/** The `execute` and `toModelOutput` of a wrapped tool. A note goes to the model and not the UI. */
export function wrapExecution(
  tool: AiTool,
  wrapped: WrappedTool,
  optionsOf: (execution: Execution) => CallOptions,
): { execute(input: unknown, execution: Execution): unknown; toModelOutput: ToModelOutput } {
  /** By the call's input: models reuse ids, and a cache may give two calls one output. */
  const notes = new WeakMap<object, string>();
  const isGenerator = tool.execute?.constructor.name === "AsyncGeneratorFunction";

  function outputOf(input: unknown, reply: Reply<unknown>): unknown {
    // Anything but the tool's own shape would break its UI and its `toModelOutput`.
    if ("text" in reply) throw new Error(reply.text);
    if (reply.note !== undefined) {
      if (!isRecord(input)) throw new Error(`${toJsonText(reply.data)}\n\n${reply.note}`);
      notes.set(input, reply.note);
    }
    return reply.data;
  }

  function execute(input: unknown, execution: Execution) {
    const progress = new Progress();
    let streams = isGenerator;
    const output = wrapped
      .call(input, optionsOf(execution), (abortSignal) => {
        const returned: unknown = tool.execute?.(input, { ...execution, abortSignal });
        if (!isAsyncIterable(returned)) return returned;
        streams = true;
        return progress.follow(returned, abortSignal);
      })
      .then((reply) => outputOf(input, reply));
    return streams ? progress.until(output) : output;
  }

  const toModelOutput: ToModelOutput = async (call) => {
    const view = (await tool.toModelOutput?.(call)) ?? defaultView(call.output);
    const note = isRecord(call.input) ? notes.get(call.input) : undefined;
    return note === undefined ? view : annotate(view, note);
  };
  return { execute, toModelOutput };
}

/** Carries a streaming tool's preliminary outputs out of the chain. */
class Progress {
  readonly #waiting: unknown[] = [];
  #wake: (() => void) | undefined;

  async follow(outputs: AsyncIterable<unknown>, signal: AbortSignal): Promise<unknown> {
    let last: unknown;
    for await (last of outputs) {
      signal.throwIfAborted();
      this.#waiting.push(last);
      this.#wake?.();
    }
    return last;
  }

  /** The SDK takes the last value as the result. */
  until(result: Promise<unknown>): AsyncIterable<unknown> {
    let isSettled = false;
    const settle = () => {
      isSettled = true;
      this.#wake?.();
    };
    result.then(settle, settle);
    return this.#relay(result, () => isSettled);
  }

  async *#relay(result: Promise<unknown>, isSettled: () => boolean) {
    let last: unknown;
    while (this.#waiting.length > 0 || !isSettled()) {
      if (this.#waiting.length === 0) {
        await new Promise<void>((resolve) => {
          this.#wake = resolve;
        });
      }
      for (last of this.#waiting.splice(0)) yield last;
    }
    const output = await result;
    if (output !== last) yield output;
  }
}

function isAsyncIterable(value: unknown): value is AsyncIterable<unknown> {
  return isRecord(value) && Symbol.asyncIterator in value;
}

/** What the SDK does for a tool that has no `toModelOutput`. */
function defaultView(output: unknown): ModelView {
  if (typeof output === "string") return { type: "text", value: output };
  return { type: "json", value: JSON.parse(JSON.stringify(output) ?? "null") };
}

function annotate(view: ModelView, note: string): ModelView {
  switch (view.type) {
    case "text":
    case "error-text":
      return { ...view, value: `${view.value}\n\n${note}` };
    case "json":
    case "error-json":
      return { ...view, value: { instructions: note, data: view.value } };
    case "content":
      return { ...view, value: [...view.value, textBlock(note)] };
    default:
      return view;
  }
}
