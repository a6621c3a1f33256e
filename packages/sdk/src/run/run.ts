import { type RunScope, withRun } from "../agent/run-scope.ts";
import { step } from "../agent/trace-agent.ts";
import { classify } from "../classify/classify.ts";
import type { Failure } from "../classify/failure.ts";
import type { ChatMessage, ToolCall } from "../model/messages.ts";
import type { ModelRequest, ToolOffer } from "../model/model.ts";
import type { Asked } from "../model/model-chain.ts";
import { Turn } from "../model/turn.ts";
import type { Registry } from "../tool/registry.ts";
import { Meter } from "./budget.ts";
import type { Plan } from "./define-agent.ts";
import type { RunBudget, RunOptions } from "./definition.ts";
import type { RunState, StopReason } from "./result.ts";

export interface Stop {
  reason: StopReason;
  failure?: Failure | undefined;
}

export interface RunParts {
  plan: Plan;
  options: RunOptions;
  state: RunState;
  registry: Registry;
  budget: RunBudget;
  scope: RunScope;
}

/** One call of `runAgent`: its conversation, its budget and its way to the models. */
export class Run {
  readonly plan: Plan;
  readonly options: RunOptions;
  readonly state: RunState;
  readonly registry: Registry;
  readonly scope: RunScope;
  readonly meter: Meter;
  readonly #offers: ToolOffer[];
  readonly #controller = new AbortController();
  #brokenListener: Failure | undefined;

  constructor({ plan, options, state, registry, budget, scope }: RunParts) {
    this.plan = plan;
    this.options = options;
    this.state = state;
    this.registry = registry;
    this.scope = scope;
    this.meter = new Meter(budget);
    this.#offers = (registry.all.length > 0 ? registry.tools : []).map(
      ({ name, description, parameters = { type: "object" } }) => ({
        name,
        description,
        parameters,
      }),
    );
    this.meter.addToPrompt(
      state.messages.reduce(
        (chars, message) => chars + sizeOf(message),
        JSON.stringify([plan.definition.instructions, this.#offers]).length,
      ),
    );
  }

  get signal(): AbortSignal {
    return this.#controller.signal;
  }

  get aborted(): Stop | undefined {
    return this.signal.aborted ? { reason: "aborted", failure: this.#brokenListener } : undefined;
  }

  /** The reason is always an `AbortError`, so that no span takes it for a fault. */
  abort(): void {
    this.#controller.abort();
  }

  step<Result>(work: () => Promise<Result>): Promise<Result> {
    this.meter.countStep();
    this.scope.steps = this.state.steps++;
    return withRun(this.scope, () => step(work));
  }

  /** A `note` steers this turn only, and so never shows in the conversation as the user's words. */
  async ask(toolChoice: ModelRequest["toolChoice"], note: string | undefined): Promise<Asked> {
    const { meter, plan, state } = this;
    const request = {
      instructions: plan.definition.instructions,
      messages: state.messages.concat(note ? { role: "user", text: note } : []),
      tools: this.#offers,
      toolChoice,
      maxOutputTokens: meter.maxOutputTokens(note?.length ?? 0),
    };
    const turn = new Turn(request, this.options.onText && ((text) => this.emit(text, state.steps)));
    const leftMs = toolChoice === "none" ? meter.msLeft : meter.workMsLeft;
    const asked = await plan.models.ask(turn, Math.min(meter.budget.turnMs, leftMs), this.signal);
    if (asked.reply) meter.countReply(asked.reply.usage, sizeOf(asked.reply));
    return asked;
  }

  add(message: ChatMessage): void {
    this.state.messages.push(message);
    if (message.role === "tool") this.meter.addToPrompt(sizeOf(message));
  }

  emit(text: string, step: number): void {
    try {
      if (!this.signal.aborted) this.options.onText?.(text, { step });
    } catch (error) {
      this.#brokenListener = classify(error);
      this.abort();
    }
  }
}

function sizeOf({ text, toolCalls = [] }: { text: string; toolCalls?: ToolCall[] }): number {
  return toolCalls.reduce(
    (chars, call) => chars + call.name.length + call.arguments.length,
    text.length,
  );
}
