import { isControlFlow } from "../classify/control-flow.ts";
import { describeError, errorType } from "../classify/describe-error.ts";
import { isRecord } from "../json.ts";
import type { RecordedSpan } from "../tracing/recorded-span.ts";

/** Runs `work` under a span, if there is one, and ends the span however it goes. */
export async function inSpan<Result>(
  span: RecordedSpan | undefined,
  work: () => Result | PromiseLike<Result>,
): Promise<Result> {
  if (!span) return work();
  try {
    return await span.activate(work);
  } catch (error) {
    if (!isCancellation(error)) span.fail(errorType(error), describeError(error), error);
    throw error;
  } finally {
    span.end();
  }
}

/** An abort or a framework's interrupt stops the work without being a fault in it. */
export function isCancellation(error: unknown): boolean {
  return isControlFlow(error) || (isRecord(error) && error.name === "AbortError");
}
