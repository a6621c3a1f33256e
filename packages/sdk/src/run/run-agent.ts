import { type Agent, RUN } from "./define-agent.ts";
import type { RunOptions } from "./definition.ts";
import type { RunResult } from "./result.ts";

/**
 * Runs an agent until it answers or must stop. Failures and an abort come back in the result, with
 * the state to resume. It rejects only for bad options, or a framework's control-flow error.
 */
export function runAgent<Context>(
  agent: Agent<Context>,
  options: NoInfer<
    RunOptions<Context> & (undefined extends Context ? unknown : { context: Context })
  >,
): Promise<RunResult>;
export async function runAgent(agent: Agent, options: RunOptions): Promise<RunResult> {
  if (!(RUN in agent)) throw new TypeError("runAgent takes an agent that defineAgent made.");
  return agent[RUN](options);
}
