import type { TokenUsage } from "../agent/trace-model.ts";
import { type SettingsCheck, withDefaults } from "../chain/settings-check.ts";
import { runtime } from "../runtime.ts";
import type { RunBudget } from "./definition.ts";
import type { StopReason } from "./result.ts";

export const DEFAULT_RUN_BUDGET: RunBudget = {
  steps: 15,
  toolCalls: Infinity,
  tokens: Infinity,
  timeMs: 600_000,
  turnMs: 180_000,
  repeats: 3,
  closingShare: 0.1,
};

/** For text that no model has counted yet. */
const CHARS_PER_TOKEN = 4;
/** For the request to sum up, and again for the summary itself. */
const CLOSING_TOKENS = 200;
/** Some models refuse a limit above this, so a roomier one is not stated. */
const MAX_STATED_OUTPUT_TOKENS = 4096;

export function resolveBudget(
  check: SettingsCheck,
  defaults: RunBudget,
  given: Partial<RunBudget> | undefined,
): RunBudget {
  const budget = withDefaults(defaults, given);
  check.knownKeys(budget, Object.keys(defaults), "budget.");
  for (const key of ["steps", "toolCalls", "tokens", "repeats"] as const) {
    if (budget[key] !== Infinity) check.count(`budget.${key}`, budget[key]);
  }
  check.delay("budget.timeMs", budget.timeMs, 1);
  check.delay("budget.turnMs", budget.turnMs, 1);
  check.number("budget.closingShare", budget.closingShare, 0, 0.5);
  return budget;
}

/** What a run has spent, and what it may still spend on work and on its closing summary. */
export class Meter {
  readonly budget: RunBudget;
  readonly usage = { inputTokens: 0, outputTokens: 0 };
  readonly #clock = runtime.clock;
  readonly #startedAtMs = this.#clock.monotonic();
  #steps = 0;
  #toolCalls = 0;
  /** Unlike `usage`, it has estimates where a model reported nothing. */
  #tokens = 0;
  /** Every turn sends the whole conversation again, so this is the least that the next will cost. */
  #promptTokens = 0;

  constructor(budget: RunBudget) {
    this.budget = budget;
  }

  get msLeft(): number {
    return this.#startedAtMs + this.budget.timeMs - this.#clock.monotonic();
  }

  get workMsLeft(): number {
    return this.msLeft - this.budget.timeMs * this.budget.closingShare;
  }

  get isOutOfTime(): boolean {
    // A timer can fire a moment early.
    return this.workMsLeft < 1;
  }

  /** The budget that leaves no room for another turn of work. Nothing is held back from the first. */
  spent(): StopReason | undefined {
    const { steps, tokens, closingShare } = this.budget;
    const holdsBack = closingShare > 0 && this.#steps > 0;
    if (this.#steps + Number(holdsBack) >= steps) return "steps";
    const closingTokens = Math.max(tokens * closingShare, this.#promptTokens + 2 * CLOSING_TOKENS);
    if (tokens !== Infinity && this.#room <= (holdsBack ? closingTokens : 0)) return "tokens";
    return this.isOutOfTime ? "time" : undefined;
  }

  get mayClose(): boolean {
    return this.#steps < this.budget.steps && this.#room >= 2 * CLOSING_TOKENS && this.msLeft >= 1;
  }

  /** For a turn that also sends a note of this length. */
  maxOutputTokens(noteChars: number): number | undefined {
    const room = Math.floor(this.#room - noteChars / CHARS_PER_TOKEN);
    return room <= MAX_STATED_OUTPUT_TOKENS ? Math.max(1, room) : undefined;
  }

  countStep(): void {
    this.#steps++;
  }

  takeToolCall(): boolean {
    return this.#toolCalls++ < this.budget.toolCalls;
  }

  addToPrompt(chars: number): void {
    this.#promptTokens += chars / CHARS_PER_TOKEN;
  }

  countReply(usage: TokenUsage | undefined, replyChars: number): void {
    const [input, output] = [usage?.inputTokens, usage?.outputTokens].map((count) =>
      Number.isFinite(count) ? count : undefined,
    );
    this.usage.inputTokens += input ?? 0;
    this.usage.outputTokens += output ?? 0;
    this.#promptTokens = (input ?? this.#promptTokens) + (output ?? replyChars / CHARS_PER_TOKEN);
    this.#tokens += this.#promptTokens;
  }

  get #room(): number {
    return this.budget.tokens - this.#tokens - this.#promptTokens;
  }
}
