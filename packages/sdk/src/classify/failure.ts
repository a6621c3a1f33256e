import type { FailureMode } from "../conventions.ts";

/** Why an attempt or a call fell short. Only `forModel` is ever shown to the model. */
export interface Failure {
  mode: FailureMode;
  /** A status, code or class name: the span's `error.type`. */
  type: string;
  /** Raw error text, which may name hosts or hold secrets. */
  message: string;
  status?: number;
  retryAfterMs?: number;
  /** The text of a `ToolError`. */
  forModel?: string;
  /** The failure proves that the other system did nothing. It matters to writes. */
  notApplied?: boolean;
  /** What was thrown. */
  cause?: unknown;
}

/** Whatever object was thrown. */
export type ErrorFields = Record<string, unknown>;

/** What one error in a chain of causes says about the failure. */
export type Diagnosis = Omit<Failure, "message" | "cause" | "type"> & { type?: string };

/**
 * Reads an error before the built-in rules do. It returns `undefined` to leave the error to them,
 * or `"pass_through"` to have `call` reject with it.
 */
export type Classifier = (error: unknown) => FailureMode | Diagnosis | "pass_through" | undefined;
