import { Attr } from "@belay/sdk/conventions";
import { expect, test } from "vitest";
import { attempt, call, foreignCall, model, run, step } from "../test-support/spans.ts";
import { viewsOf } from "../test-support/views.ts";
import { readAccount } from "./account.ts";
import { findCauses } from "./causes.ts";
import { readTold } from "./words.ts";

const outline = (...specs) =>
  readAccount(viewsOf(...specs)).steps.map(({ number, calls, inputTokens }) => [
    number,
    inputTokens,
    ...calls.map(({ fact }) => fact.tool),
  ]);

test("a step span holds its turn and its calls", () => {
  expect(
    outline(
      { id: 1, attributes: run("clerk") },
      { id: 2, parent: 1, attributes: step(1) },
      { id: 3, parent: 2, attributes: model(100), ms: 1 },
      { id: 4, parent: 2, at: 2, attributes: call("find") },
      { id: 5, parent: 1, at: 20, attributes: step(2) },
    ),
  ).toEqual([
    [1, 100, "find"],
    [2, 0],
  ]);
});

test("without step spans, each model turn takes the calls that follow it", () => {
  expect(
    outline(
      { id: 1, attributes: run("clerk") },
      { id: 2, parent: 1, at: 1, attributes: foreignCall("prefetch") },
      { id: 3, parent: 1, at: 20, attributes: model(100) },
      { id: 4, parent: 3, at: 21, attributes: model(100) },
      { id: 5, parent: 1, at: 40, ms: 0, attributes: foreignCall("quick") },
      { id: 6, parent: 1, at: 40, attributes: model(200) },
      { id: 7, parent: 1, at: 60, attributes: foreignCall("summarise") },
      { id: 8, parent: 7, at: 61, attributes: model(5) },
    ),
  ).toEqual([
    [undefined, 0, "prefetch"],
    [1, 100, "quick"],
    [2, 205, "summarise"],
  ]);
});

test("a call that two instrumentations record is told once", () => {
  expect(
    outline(
      { id: 1, attributes: foreignCall("find") },
      { id: 2, parent: 1, attributes: call("find") },
    ),
  ).toEqual([[undefined, 0, "find"]]);
});

test("what another instrumentation's model was told comes from its next turn", () => {
  const told = (response) => ({
    [Attr.inputMessages]: JSON.stringify([
      { role: "tool", parts: [{ type: "tool_call_response", id: "c1", response }] },
    ]),
  });
  const find = foreignCall("find", { [Attr.toolCallId]: "c1" });
  const account = readAccount(
    viewsOf(
      { id: 1, attributes: model() },
      { id: 2, at: 20, attributes: find },
      { id: 3, at: 40, attributes: model(1, 1, told("first")) },
      { id: 4, at: 60, attributes: find },
    ),
  );
  expect(account.calls.map((one) => readTold(account, one))).toEqual(["first", undefined]);
});

test("causes are the innermost errors, and a run's own", () => {
  const causes = (runError) =>
    findCauses(
      viewsOf(
        { id: 1, name: "run", attributes: run("clerk"), error: runError },
        { id: 2, parent: 1, at: 1, attributes: call("find", "failed"), error: "Down" },
        {
          id: 3,
          parent: 2,
          at: 2,
          name: "api",
          attributes: attempt("find", "api", "transient"),
          error: "Down",
        },
      ),
    ).map(({ name }) => name);
  expect([causes("Down"), causes("Out of memory")]).toEqual([["api"], ["run", "api"]]);
});
