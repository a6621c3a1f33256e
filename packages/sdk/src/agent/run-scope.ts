import { context, createContextKey } from "@opentelemetry/api";
import type { RunOutcome } from "../conventions.ts";
import { runtime } from "../runtime.ts";
import type { ToolResult } from "../tool/result.ts";

const MAX_INVALID_CALLS = 3;
const RUN_KEY = createContextKey("belay.run");

/** What the calls inside one run share. */
export class RunScope {
  readonly agent: string;
  readonly sessionId: string | undefined;
  readonly userId: string | undefined;
  steps = 0;
  /** Set once the run must end for a reason other than finishing. */
  outcome: RunOutcome | undefined;
  readonly #invalidStreaks = new Map<string, number>();

  constructor(agent: string, sessionId: string | undefined, userId: string | undefined) {
    this.agent = agent;
    this.sessionId = sessionId;
    this.userId = userId;
  }

  /** Marks the result, and the run, when only a person can take it further. */
  observe(result: ToolResult): void {
    const streak =
      result.status === "invalid" ? (this.#invalidStreaks.get(result.tool) ?? 0) + 1 : 0;
    this.#invalidStreaks.set(result.tool, streak);
    if (streak >= MAX_INVALID_CALLS) result.needsInput = true;
    if (result.needsInput) this.outcome ??= "needs_input";
  }
}

/** Under Node a run is followed with or without tracing; elsewhere it rides on the trace context. */
export function withRun<Result>(run: RunScope, work: () => Result): Result {
  if (runtime.runs) return runtime.runs.run(run, work);
  return context.with(context.active().setValue(RUN_KEY, run), work);
}

export function currentRun(): RunScope | undefined {
  if (runtime.runs) return runtime.runs.getStore();
  const run = context.active().getValue(RUN_KEY);
  return run instanceof RunScope ? run : undefined;
}
