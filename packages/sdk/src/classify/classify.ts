import { FAILURE_MODES } from "../conventions.ts";
import { isRecord } from "../json.ts";
import { isControlFlow } from "./control-flow.ts";
import { describeError, errorType } from "./describe-error.ts";
import { diagnose } from "./diagnose.ts";
import type { Classifier, Diagnosis, Failure } from "./failure.ts";

/** Says what kind of failure an error is, by the built-in rules. It never throws. */
export function classify(error: unknown): Failure {
  return toFailure(error, diagnose(error));
}

/** Asks the user's classifier first. It never throws, whatever the error or the classifier does. */
export function classifyWith(
  classifier: Classifier | undefined,
  error: unknown,
): Failure | "pass_through" {
  if (isControlFlow(error)) return "pass_through";
  try {
    const verdict = classifier?.(error);
    if (!verdict) return classify(error);
    if (verdict === "pass_through") return verdict;
    const stated: Diagnosis = isRecord(verdict) ? verdict : { mode: verdict };
    checkStated(stated);
    return toFailure(error, overrule(diagnose(error), stated));
  } catch (cause) {
    const reason = describeError(cause);
    const message = `The tool's classify failed (${reason}) on: ${describeError(error)}`;
    return { mode: "permanent", type: "classifier_error", message, cause: error };
  }
}

function checkStated({ mode, retryAfterMs }: Diagnosis): void {
  if (!FAILURE_MODES.includes(mode)) {
    throw new TypeError(`mode must be one of ${FAILURE_MODES.join(", ")}, not ${String(mode)}`);
  }
  if (retryAfterMs !== undefined && typeof retryAfterMs !== "number") {
    throw new TypeError(`retryAfterMs must be a number, not ${typeof retryAfterMs}`);
  }
}

function overrule(found: Diagnosis, stated: Diagnosis): Diagnosis {
  // NaN is what `Number()` makes of a missing header.
  const hasWait = stated.retryAfterMs !== undefined && stated.retryAfterMs >= 0;
  return {
    mode: stated.mode,
    type: stated.type ?? found.type,
    status: stated.status ?? found.status,
    retryAfterMs: hasWait ? stated.retryAfterMs : found.retryAfterMs,
    forModel: stated.forModel ?? found.forModel,
    // Another mode says that the rules misread the error, and their proof rests on that reading.
    notApplied: stated.notApplied ?? (stated.mode === found.mode && found.notApplied),
  };
}

function toFailure(error: unknown, diagnosis: Diagnosis): Failure {
  return {
    mode: diagnosis.mode,
    type: diagnosis.type ?? errorType(error),
    message: describeError(error),
    status: diagnosis.status,
    retryAfterMs: diagnosis.retryAfterMs,
    forModel: diagnosis.forModel,
    notApplied: diagnosis.notApplied === true,
    cause: error,
  };
}
