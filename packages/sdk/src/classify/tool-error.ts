import type { FailureMode } from "../conventions.ts";

const TOOL_ERROR = Symbol.for("belay.ToolError");

export interface ToolErrorOptions extends ErrorOptions {
  /** `permanent` by default, which ends the chain: no fallback should get round a broken rule. */
  mode?: FailureMode;
  /**
   * Whether a write is sure not to have happened. A permanent error says so by default, unless its
   * `cause` leaves that open.
   */
  notApplied?: boolean;
}

/** An error written for the model, such as a broken business rule. Its message goes through. */
export class ToolError extends Error {
  override readonly name = "ToolError";
  readonly mode: FailureMode;
  readonly notApplied: boolean | undefined;

  constructor(message: string, options: ToolErrorOptions = {}) {
    super(message, options);
    this.mode = options.mode ?? "permanent";
    this.notApplied = options.notApplied;
  }

  get [TOOL_ERROR]() {
    return true;
  }

  /** Also recognises one from another copy of the SDK. */
  static is(error: unknown): error is ToolError {
    return typeof error === "object" && error !== null && TOOL_ERROR in error;
  }
}
