import { Attr } from "@belay/sdk/conventions";
import { expect, test } from "vitest";
import { attempt, call, spansOf } from "../test-support/spans.ts";
import { packChain, unpackChain } from "./chain.ts";

test("a chain keeps each attempt's verdict and timing, even from a clock that is behind", () => {
  const [first, ...attempts] = spansOf(
    { id: 1, at: 10, attributes: call("search", "ok", { [Attr.policy]: "abc" }) },
    { id: 2, at: 9, ms: 2000, attributes: attempt("search", "api", "timeout") },
    { id: 3, at: 2010, ms: 1.5, attributes: attempt("search", "cache") },
  ).map((span) => span.fact);

  expect(unpackChain(packChain(first, attempts))).toMatchObject({
    policy: "abc",
    isWrite: false,
    skips: [],
    attempts: [
      { strategy: "api", outcome: "failed", failure: "timeout", offsetUs: -1000, durationNs: 2e9 },
      { strategy: "cache", outcome: "ok", failure: undefined, offsetUs: 2e6, durationNs: 1.5e6 },
    ],
  });
  expect(() => unpackChain(Uint8Array.of(9))).toThrow(/format 9.*Upgrade Belay/);
});
