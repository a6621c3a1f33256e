import type { RunContext, ToolOptions } from "@openai/agents";
import type { Declarations } from "../shared/declaration.ts";
import type { SessionOption } from "../shared/library-call.ts";
import { Refusal } from "../shared/refusal.ts";
import { wrapTool } from "../shared/wrap-tool.ts";
import { type BuildTool, belayed, copyWith, type Details, optionsOf, outputOf } from "./calls.ts";

/** Carries Belay's words to the tool's `errorFunction`, or out of the run if that is null. */
class ToolCallFailed extends Error {
  override readonly name = "ToolCallFailed";
}

// biome-ignore lint/suspicious/noExplicitAny: the options are generic in four ways, and only handed on.
export type AnyToolOptions = ToolOptions<any, any, any>;
export type ToolDeclaration = Declarations[string] & SessionOption<RunContext>;

export function buildWrapped(
  buildTool: BuildTool,
  options: AnyToolOptions,
  { sessionId, ...declaration }: ToolDeclaration = {},
): unknown {
  const hasSchema = options.outputSchema !== undefined;

  async function execute(input: string, runContext?: RunContext, details?: Details) {
    if (!runContext) throw new TypeError(`Tool "${built.name}" was invoked with no run context.`);
    const reply = await wrapped.call(
      input,
      optionsOf({ sessionId }, runContext, details),
      (signal) => options.execute(input, runContext, copyWith(details ?? {}, { signal })),
    );
    if ("data" in reply) return outputOf(reply, hasSchema);
    if (reply.isError || hasSchema) throw new ToolCallFailed(reply.text);
    return reply.text;
  }

  /** The library's default would tell the model to try again, even after an unknown write. */
  async function errorFunction(runContext: RunContext, error: unknown, details?: Details) {
    if (error instanceof ToolCallFailed) return error.message;
    if (!(error instanceof Error && error.name === "InvalidToolInputError")) throw error;
    const refusal = new Refusal(details?.toolCall?.arguments, error);
    return (await wrapped.refuse(refusal, optionsOf({ sessionId }, runContext, details))).text;
  }

  const built = buildTool({
    ...options,
    name: options.name || options.execute.name,
    execute,
    errorFunction:
      options.errorFunction === undefined && !hasSchema ? errorFunction : options.errorFunction,
  });
  const wrapped = wrapTool(built, declaration);
  belayed.add(built.invoke);
  return built;
}
