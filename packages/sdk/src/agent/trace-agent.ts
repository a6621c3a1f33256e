import { Attr, Operation, type RunOutcome } from "../conventions.ts";
import { toJsonText } from "../json.ts";
import { RecordedSpan } from "../tracing/recorded-span.ts";
import { inSpan, isCancellation } from "./in-span.ts";
import { currentRun, RunScope, withRun } from "./run-scope.ts";

export interface TraceAgentOptions<Output> {
  name: string;
  /** The user's request: text, or messages in the GenAI conventions' form. */
  input?: unknown;
  /** A nested run takes these two from the run around it. */
  sessionId?: string;
  userId?: string;
  tags?: string[];
  /** Says whether the run's output is a success. One that throws counts as a no. */
  check?: (output: Output) => boolean | PromiseLike<boolean>;
}

export interface AgentRun {
  /** Undefined when nothing is tracing. */
  readonly traceId: string | undefined;
  /** Set, by `end` or by a tool call that needs a person, once the loop should stop. */
  readonly outcome: RunOutcome | undefined;
  /** Gives the run an outcome other than `completed`. */
  end(outcome: RunOutcome): void;
}

/** Traces a loop that you wrote as one run. What `loop` returns is recorded as the response. */
export function traceAgent<Output>(
  options: TraceAgentOptions<Output>,
  loop: (run: AgentRun) => Output | PromiseLike<Output>,
): Promise<Output> {
  return traceRun(options, async (scope, span) => {
    const output = await loop({
      traceId: span?.spanContext().traceId,
      get outcome() {
        return scope.outcome;
      },
      end(outcome) {
        scope.outcome = outcome;
      },
    });
    await recordOutput(span, output, options.check);
    return output;
  });
}

/** Opens a run's scope and span, and records its outcome however `work` ends. */
export function traceRun<Result>(
  options: Omit<TraceAgentOptions<unknown>, "check">,
  work: (scope: RunScope, span: RecordedSpan | undefined) => Promise<Result>,
): Promise<Result> {
  const outer = currentRun();
  const { name, input, sessionId = outer?.sessionId, userId = outer?.userId } = options;
  const scope = new RunScope(
    { agent: name, sessionId, userId, request: input ?? outer?.request },
    outer?.writes,
  );
  const span = RecordedSpan.start(`${Operation.run} ${name}`, {
    [Attr.operation]: Operation.run,
    [Attr.agentName]: name,
    [Attr.sessionId]: sessionId,
    [Attr.userId]: userId,
    [Attr.tags]: options.tags,
  });
  if (input !== undefined) span?.setContent(Attr.inputMessages, () => asMessages("user", input));

  return inSpan(span, async () => {
    try {
      return await withRun(scope, () => work(scope, span));
    } catch (error) {
      scope.outcome = isCancellation(error) ? "cancelled" : "failed";
      throw error;
    } finally {
      span?.setAttribute(
        Attr.runOutcome,
        scope.outcome ?? (scope.hasHandedOff ? "handed_off" : "completed"),
      );
    }
  });
}

/** Records a run's response, and returns what the check made of it. */
export async function recordOutput<Output>(
  span: RecordedSpan | undefined,
  output: Output,
  check?: TraceAgentOptions<Output>["check"],
): Promise<boolean | undefined> {
  if (output !== undefined)
    span?.setContent(Attr.outputMessages, () => asMessages("assistant", output));
  if (!check) return undefined;
  const success = await passes(check, output);
  span?.setAttribute(Attr.runSuccess, success);
  return success;
}

/** Traces one turn of the loop: a model call and the tool calls that it asked for. */
export function step<Result>(work: () => Result | PromiseLike<Result>): Promise<Result> {
  const run = currentRun();
  const number = run ? ++run.steps : 1;
  return inSpan(RecordedSpan.start(`step ${number}`, { [Attr.step]: number }), work);
}

async function passes<Output>(
  check: (output: Output) => boolean | PromiseLike<boolean>,
  output: Output,
) {
  try {
    return Boolean(await check(output));
  } catch {
    return false;
  }
}

function asMessages(role: string, value: unknown): string {
  if (Array.isArray(value) && value.length > 0 && value.every((message) => message?.role))
    return toJsonText(value);
  const content = typeof value === "string" ? value : toJsonText(value);
  return JSON.stringify([{ role, parts: [{ type: "text", content }] }]);
}
