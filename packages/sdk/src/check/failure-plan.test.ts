import { expect, it } from "vitest";
import { defineTool, defineUndeclaredTool } from "../index.ts";
import { failurePlan } from "./failure-plan.ts";

const run = () => 1;
const plan = (settings) => failurePlan(defineTool({ name: "t", ...settings }).policy);
const happens = (settings) => plan({ run, ...settings }).outcomes.map((outcome) => outcome.happens);

it("words a read's chain, and marks what was left to the default", () => {
  const strategies = [
    { name: "api", run },
    { name: "copy", retry: { attempts: 1 }, run },
  ];
  expect(
    plan({ effect: "read", budgetMs: 2500, strategies, onFailure: { timeout: "retry_once" } }),
  ).toMatchObject({
    kind: "Read",
    tries: "api (3 attempts), then copy, within 2.5 s",
    decided: false,
    outcomes: [
      {
        when: "Times out",
        happens: "Retries once, then tells the user what could not be checked.",
        decided: true,
      },
      { when: "Fails", happens: "Tells the user what could not be checked.", decided: false },
    ],
  });
});

it("words an idempotent write's retries", () => {
  const onFailure = { error: "queue_retry", unknown: "retry_once" };
  expect(happens({ effect: "write", idempotent: true, handoffQueue: "ap", onFailure })).toEqual([
    'Queues retries, the first in 1 min, and hands off to "ap" after 24 h.',
    'Retries once with the same key, then hands off to "ap".',
  ]);
});

it("says what is really done when the stated action is unsafe", () => {
  const onFailure = { error: "report_gap", unknown: "retry_once" };
  expect(happens({ effect: "write", onFailure, reconcile: () => undefined })).toEqual([
    "Tells the user that it was not done.",
    'Asks the other system. If it cannot say, hands off to "default", and is not sent again meanwhile.',
  ]);
});

it("shows an undeclared tool as undecided", () => {
  expect(failurePlan(defineUndeclaredTool({ name: "t", run }).policy)).toMatchObject({
    kind: "Undeclared",
    decided: false,
  });
});
