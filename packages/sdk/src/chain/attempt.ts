import type { AttemptContext } from "../tool/definition.ts";
import type { Call } from "./call.ts";
import type { StartDecision } from "./decisions.ts";

/** What one attempt's strategy sees. Its signal is made when first read: that is the costly part. */
export class Attempt implements AttemptContext<unknown> {
  readonly context: unknown;
  readonly idempotencyKey: string;
  readonly attempt: number;
  readonly timeoutMs: number;
  readonly continuation: string | undefined;
  #controller: AbortController | undefined;
  #abortReason: (() => unknown) | undefined;

  constructor(start: StartDecision, call: Call, continuation: string | undefined) {
    this.context = call.context;
    this.idempotencyKey = call.idempotencyKey;
    this.attempt = start.attempt;
    this.timeoutMs = start.timeoutMs;
    this.continuation = continuation;
  }

  get signal(): AbortSignal {
    if (!this.#controller) {
      this.#controller = new AbortController();
      if (this.#abortReason) this.#controller.abort(this.#abortReason());
    }
    return this.#controller.signal;
  }

  /** Static, so that a strategy is not offered it. The reason is made only if someone can read it. */
  static abort(attempt: Attempt, reason: () => unknown): void {
    attempt.#abortReason = reason;
    attempt.#controller?.abort(reason());
  }
}
