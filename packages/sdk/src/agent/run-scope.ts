import { context, createContextKey } from "@opentelemetry/api";
import type { Action, RunOutcome } from "../conventions.ts";
import { runtime } from "../runtime.ts";
import type { ToolResult } from "../tool/result.ts";
import { Deliveries } from "./deliveries.ts";

const MAX_INVALID_CALLS = 3;
export const MAX_HISTORY = 30;
const RUN_KEY = createContextKey("belay.run");

export interface RunIdentity {
  agent: string;
  sessionId: string | undefined;
  userId: string | undefined;
  /** The user's request, for a handoff. */
  request: unknown;
}

/** Shared by a run and those nested in it. Plain data. */
export interface RunWrites {
  /** The first write whose outcome is unknown. After it, the run makes no more. */
  unknown?: {
    guard: string | undefined;
    action: Action | undefined;
    handoffId: string | undefined;
  };
}

/** What the calls inside one run share. */
export class RunScope implements RunIdentity {
  /** With the step, it tells one use of a call id from another. */
  id: string = crypto.randomUUID();
  readonly agent: string;
  readonly sessionId: string | undefined;
  readonly userId: string | undefined;
  readonly request: unknown;
  readonly writes: RunWrites;
  readonly deliveries = new Deliveries();
  /** The latest calls, for a handoff. */
  readonly history: { given: unknown; result: ToolResult }[] = [];
  steps = 0;
  /** Set once the run must end for a reason other than finishing. */
  outcome: RunOutcome | undefined;
  hasHandedOff = false;
  readonly #invalidStreaks = new Map<string, number>();

  constructor({ agent, sessionId, userId, request }: RunIdentity, writes: RunWrites = {}) {
    this.agent = agent;
    this.sessionId = sessionId;
    this.userId = userId;
    this.request = request;
    this.writes = writes;
  }

  /** Remembers a call. Marks its result, and the run, when only a person can take it further. */
  observe(given: unknown, result: ToolResult): void {
    if (this.history.push({ given, result }) > MAX_HISTORY) this.history.shift();
    const streak =
      result.status === "invalid" ? (this.#invalidStreaks.get(result.tool) ?? 0) + 1 : 0;
    this.#invalidStreaks.set(result.tool, streak);
    if (streak >= MAX_INVALID_CALLS) result.needsInput = true;
    if (result.needsInput) this.outcome ??= "needs_input";
    if (result.handoffId) this.hasHandedOff = true;
  }
}

/** The run whose code is on the stack now, for a runtime that carries no context at all. */
let entered: RunScope | undefined;

/** Under Node a run is followed with or without tracing; elsewhere it rides on the trace context. */
export function withRun<Result>(run: RunScope, work: () => Result): Result {
  if (runtime.runs) return runtime.runs.run(run, work);
  const outer = entered;
  entered = run;
  try {
    return context.with(context.active().setValue(RUN_KEY, run), work);
  } finally {
    entered = outer;
  }
}

export function currentRun(): RunScope | undefined {
  if (runtime.runs) return runtime.runs.getStore();
  const run = context.active().getValue(RUN_KEY);
  return run instanceof RunScope ? run : entered;
}
