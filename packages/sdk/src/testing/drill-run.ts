import { describeError } from "../classify/describe-error.ts";
import { MODEL_CHAIN } from "../conventions.ts";
import { runtime, setClock } from "../runtime.ts";
import { TIMED_OUT, within } from "../within.ts";
import { type FaultRule, injectFaults } from "./faults.ts";
import { isolateWrites, type PendingWork } from "./isolate-writes.ts";
import { VirtualClock } from "./virtual-clock.ts";

/** An agent, with the systems that it acts on in their starting state. */
export interface DrillSubject {
  /** Makes the request, and gives what the user is shown: text, or the result of `runAgent`. */
  ask(): PromiseLike<string | { output: string }> | string;
  /** One item for each side effect so far, without generated ids or times. */
  downstream(): PromiseLike<readonly unknown[]> | readonly unknown[];
}

export interface Observation {
  /** Empty if the agent threw or never answered. */
  userSaw: string;
  /** Why the user saw nothing. */
  crash: string | undefined;
  handoffs: PendingWork[];
  queued: PendingWork[];
  downstream: unknown[];
  /** How many attempts a fault hit. */
  hits: number;
  modelTurns: number;
}

export interface Forcing {
  faults?: FaultRule[];
  stepLimit?: number;
}

/** One request under a forced failure, with a journal and breakers of its own. */
export async function observe(
  setUp: () => PromiseLike<DrillSubject> | DrillSubject,
  { faults = [], stepLimit }: Forcing,
  timeoutMs: number,
): Promise<Observation> {
  const { clock } = runtime;
  const restoreBreakers = setClock(clock);
  const journal = isolateWrites();
  const previous = { intercept: runtime.intercept, stepLimit: runtime.stepLimit };
  try {
    const subject = await setUp();
    const turns = countModelTurns();
    const injected = injectFaults(faults);
    runtime.stepLimit = stepLimit;
    const asking = within((async () => subject.ask())(), clock, timeoutMs, undefined);
    const reply = await (clock instanceof VirtualClock ? clock.run(asking) : asking).then(
      (answer) =>
        answer === TIMED_OUT ? { crash: `It had not answered after ${timeoutMs} ms.` } : { answer },
      (error: unknown) => ({ crash: `It threw ${describeError(error)}` }),
    );
    // `downstream` may use tools to look.
    Object.assign(runtime, previous);
    return {
      userSaw: "answer" in reply ? textOf(reply.answer) : "",
      crash: "crash" in reply ? reply.crash : undefined,
      handoffs: journal.handoffs,
      queued: journal.queued,
      downstream: [...(await subject.downstream())],
      hits: injected.hits,
      modelTurns: turns.size,
    };
  } finally {
    Object.assign(runtime, previous);
    journal.restore();
    restoreBreakers();
  }
}

function countModelTurns(): Set<object> {
  const turns = new Set<object>();
  const inner = runtime.intercept;
  runtime.intercept = (target, run) => {
    if (target.tool === MODEL_CHAIN) turns.add(target.call);
    return inner ? inner(target, run) : run();
  };
  return turns;
}

function textOf(answer: string | { output: string } | undefined): string {
  const text = typeof answer === "object" ? answer?.output : answer;
  if (typeof text === "string" || answer === undefined || answer === null) return text ?? "";
  throw new TypeError("drill: `ask` must give what the user is shown, as text or as { output }.");
}
