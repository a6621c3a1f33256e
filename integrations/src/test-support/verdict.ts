import { defineTool } from "@belay/sdk";
import { isolateWrites } from "@belay/sdk/testing";
import { expect, onTestFinished } from "vitest";

/** A tool that runs once, so that its failure is the first error's. */
export function toolOf(run, effect = "read") {
  // Or an earlier unknown write would keep this one from being sent.
  if (effect === "write") onTestFinished(isolateWrites().restore);
  return defineTool({ name: "probe", effect, budgetMs: 30_000, retry: { attempts: 1 }, run });
}

export async function failureOf(run) {
  const result = await toolOf(run).call({});
  expect(result.status).toBe("failed");
  return result.failure;
}

/** Checks the mode, followed by "not applied" if the error proves that. Returns the failure. */
export async function expectFailure(run, expected) {
  const failure = await failureOf(run);
  const verdict = failure.notApplied ? `${failure.mode}, not applied` : failure.mode;
  expect(verdict, `${failure.type}: ${failure.message}`).toBe(expected);
  return failure;
}
