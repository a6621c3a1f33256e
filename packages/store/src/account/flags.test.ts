import { Attr } from "@belay/sdk/conventions";
import { expect, test } from "vitest";
import { call, run } from "../test-support/spans.ts";
import { viewsOf } from "../test-support/views.ts";
import { readAccount } from "./account.ts";
import { findFlags } from "./flags.ts";

function flagsOf(calls, ending = {}) {
  const spans = viewsOf(
    { id: 1, attributes: run("clerk", { [Attr.runOutcome]: "completed", ...ending }) },
    ...calls.map((attributes, index) => ({ id: index + 2, parent: 1, at: index + 1, attributes })),
  );
  return findFlags(readAccount(spans)).map(({ spanId, ...flag }) => Object.values(flag).join(" "));
}

const read = (given, result = "1") =>
  call("find", "ok", { [Attr.toolArguments]: given, [Attr.toolResult]: result });
const write = (outcome, given = "a") =>
  call("pay", outcome, { [Attr.effect]: "write", [Attr.toolArguments]: given });

test.each([
  ["one call three times", [read("a"), read("a"), read("a")], ["loop find 3"]],
  ["two calls in turn", [..."ababab"].map((given) => read(given)), ["loop find 3"]],
  ["a poll whose answer changes", [read("a", "1"), read("a", "2"), read("a", "3")], []],
  ["a read between new work", [..."abaca"].map((given) => read(given)), []],
  ["calls whose arguments were not recorded", [read(), read(), read()], []],
])("loops: %s", (_, calls, flags) => {
  expect(flagsOf(calls)).toEqual(flags);
});

test.each([
  ["a failed write", [write("failed")], ["false_success pay failed"]],
  [
    "an unknown write, then a refusal",
    [write("unknown"), write("failed")],
    ["false_success pay unknown"],
  ],
  ["a write that was made good", [write("failed"), write("ok")], []],
  ["another write that worked", [write("failed"), write("ok", "b")], ["false_success pay failed"]],
  ["a failed read", [call("find", "failed")], []],
])("a success after %s", (_, calls, flags) => {
  expect(flagsOf(calls)).toEqual(flags);
});

test("a run that owns up to its failed write is not flagged, unless its check passed", () => {
  const handedOff = { [Attr.runOutcome]: "handed_off" };
  expect(flagsOf([write("unknown")], handedOff)).toEqual([]);
  expect(flagsOf([write("unknown")], { [Attr.runSuccess]: false })).toEqual([]);
  expect(flagsOf([write("unknown")], { ...handedOff, [Attr.runSuccess]: true })).toHaveLength(1);
});

test("a spent budget names its limit, even in a run that was then handed off", () => {
  const stopped = (outcome, reason) =>
    flagsOf([], { [Attr.runOutcome]: outcome, [Attr.stopReason]: reason });
  expect(stopped("handed_off", "tokens")).toEqual(["run_budget tokens"]);
  expect(stopped("budget_exceeded", "no_progress")).toEqual(["no_progress"]);
  expect(stopped("failed", "models_down")).toEqual([]);
});

test("a call's budget is flagged when it ran out with no whole answer", () => {
  const within = (budgetMs, outcome) =>
    flagsOf([call("find", outcome, { [Attr.budgetMs]: budgetMs })]);
  expect([within(10, "failed"), within(10, "ok"), within(99, "failed")]).toEqual([
    ["call_budget find"],
    [],
    [],
  ]);
});
