import { Attr } from "@belay/sdk/conventions";
import { expect, test } from "vitest";
import { attempt, call } from "../test-support/spans.ts";
import { viewsOf } from "../test-support/views.ts";
import { readAccount } from "./account.ts";
import { findReplays } from "./replays.ts";

function rulesOf(attempts, { effect = "read", skips = [] } = {}) {
  const spans = viewsOf(
    { id: 1, attributes: call("find", "ok", { [Attr.effect]: effect }), skips },
    ...attempts.map((attributes, at) => ({ id: at + 2, parent: 1, at, attributes, error: "No" })),
  );
  return findReplays(readAccount(spans)).flatMap(({ rules }) => rules);
}

const failed = (mode, type, more = {}) => ({
  ...attempt("find", "api", mode),
  [Attr.errorType]: type,
  ...more,
});
const ended = (outcome, more = {}) => ({
  ...attempt("find", "api"),
  [Attr.outcome]: outcome,
  ...more,
});

test.each([
  [
    "a rate limit",
    failed("rate_limited", "429", { [Attr.retryAfterMs]: 50 }),
    { status: 429, retryAfterMs: 50 },
  ],
  ["a spent quota", failed("permanent", "429"), { error: { message: "No" } }],
  [
    "a broken rule",
    failed("permanent", "ToolError"),
    { error: { message: "No", mode: "permanent" } },
  ],
  [
    "a client's own timeout",
    failed("timeout", "ETIMEDOUT"),
    { error: { message: "No", mode: "timeout" } },
  ],
  ["an attempt that a hedge overtook", ended("cancelled"), { hang: true }],
])("%s is replayed as the same kind of fault", (_, attributes, fault) => {
  expect(rulesOf([attributes])).toEqual([{ strategy: "api", ...fault }]);
});

test("a strategy that recovered fails only at the attempts where it did", () => {
  expect(rulesOf([failed("transient", "503"), ended("ok", { [Attr.attempt]: 2 })])).toEqual([
    { strategy: "api", attempt: 1, status: 503 },
  ]);
});

test("a write's status is replayed only if it proves as much as it did", () => {
  const unknown = failed("permanent", "400", { [Attr.outcome]: "unknown" });
  expect(rulesOf([unknown], { effect: "write" })).toEqual([
    { strategy: "api", loseResponse: true },
  ]);
});

test("an open circuit is a strategy that is down, and other skips are no faults", () => {
  const skips = ["circuit_open", "condition"].map((reason) => ({
    [Attr.strategy]: reason,
    [Attr.skipReason]: reason,
  }));
  expect(rulesOf([], { skips })).toMatchObject([{ strategy: "circuit_open" }]);
});

test("pages of one source are no faults", () => {
  expect(rulesOf([ended("partial"), ended("partial", { [Attr.attempt]: 2 })])).toEqual([]);
});
