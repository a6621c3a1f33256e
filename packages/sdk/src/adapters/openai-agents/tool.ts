import {
  tool as buildTool,
  type RunContext,
  type ToolExecuteArgument,
  type ToolInputParameters,
  type ToolOptions,
  type ToolOutputSchema,
  type UnknownContext,
} from "@openai/agents";
import type { Declaration, Declarations } from "../shared/declaration.ts";
import type { SessionOption } from "../shared/library-call.ts";
import { Refusal } from "../shared/refusal.ts";
import { wrapTool } from "../shared/wrap-tool.ts";
import { belayed, copyWith, type Details, optionsOf, outputOf } from "./calls.ts";

/** Carries Belay's words to the tool's `errorFunction`, or out of the run if that is null. */
class ToolCallFailed extends Error {
  override readonly name = "ToolCallFailed";
}

/**
 * The library's `tool`, with Belay around `execute`. There Belay sees the real error, and the
 * library keeps its parser, approvals, guardrails and output schema.
 */
export function tool<
  Parameters extends ToolInputParameters = undefined,
  Context = UnknownContext,
  Result = string,
  Schema extends ToolOutputSchema | undefined = undefined,
>(
  options: ToolOptions<Parameters, Context, Schema>,
  declaration?: Declaration<ToolExecuteArgument<NoInfer<Parameters>>, unknown, NoInfer<Context>> &
    SessionOption<RunContext<NoInfer<Context>>>,
): ReturnType<typeof buildTool<Parameters, Context, Result, Schema>>;
export function tool(
  // biome-ignore lint/suspicious/noExplicitAny: the options are generic in four ways, and only handed on.
  options: ToolOptions<any, any, any>,
  { sessionId, ...declaration }: Declarations[string] & SessionOption<RunContext> = {},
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
