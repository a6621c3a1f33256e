import { isRecord } from "../json.ts";
import { runtime } from "../runtime.ts";
import { diagnoseClientError } from "./client-errors.ts";
import { isControlFlow } from "./control-flow.ts";
import { describeError, errorType } from "./describe-error.ts";
import type { Classifier, Diagnosis, Failure } from "./failure.ts";
import { diagnoseHttp } from "./http-status.ts";
import { ToolError } from "./tool-error.ts";

/** Also ends a chain of causes that loops. */
const MAX_DEPTH = 6;
const UNRECOGNISED: Diagnosis = { mode: "permanent" };

/** Says what kind of failure an error is, by the built-in rules. */
export function classify(error: unknown): Failure {
  return toFailure(error, diagnose(error, 0) ?? UNRECOGNISED);
}

/** Asks the user's classifier first. It never throws, whatever the error or the classifier does. */
export function classifyWith(
  classifier: Classifier | undefined,
  error: unknown,
): Failure | "pass_through" {
  try {
    if (isControlFlow(error)) return "pass_through";
    const verdict = classifier?.(error);
    if (verdict === undefined) return classify(error);
    if (verdict === "pass_through") return verdict;
    const found = diagnose(error, 0);
    return toFailure(error, { ...found, ...(isRecord(verdict) ? verdict : { mode: verdict }) });
  } catch (cause) {
    const message = `The error could not be classified: ${describeError(cause)}`;
    return { mode: "permanent", type: "classifier_error", message, cause: error };
  }
}

function toFailure(error: unknown, diagnosis: Diagnosis): Failure {
  return {
    mode: diagnosis.mode,
    type: diagnosis.type ?? errorType(error),
    message: describeError(error),
    status: diagnosis.status,
    retryAfterMs: diagnosis.retryAfterMs,
    forModel: diagnosis.forModel,
    notApplied: diagnosis.notApplied,
    cause: error,
  };
}

/** The outermost error that says anything decides. */
function diagnose(error: unknown, depth: number): Diagnosis | undefined {
  if (!isRecord(error) || depth > MAX_DEPTH) return undefined;
  if (ToolError.is(error)) {
    return { mode: error.mode, forModel: error.message, notApplied: error.mode === "permanent" };
  }
  return (
    diagnoseHttp(error, runtime.clock.now()) ??
    diagnoseGroup(error, depth) ??
    diagnoseClientError(error) ??
    diagnose(error.cause, depth + 1)
  );
}

/** An `AggregateError`, or a client's record of its own retries. */
function diagnoseGroup(error: Record<string, unknown>, depth: number): Diagnosis | undefined {
  if (!Array.isArray(error.errors)) return undefined;
  const members = error.errors.map((member) => diagnose(member, depth + 1));
  const decisive = error.lastError
    ? diagnose(error.lastError, depth + 1)
    : (members.find((member) => member && member.mode !== "permanent") ?? members.find(Boolean));
  return decisive && { ...decisive, notApplied: members.every((member) => member?.notApplied) };
}
