import { Attr, SKIP_EVENT } from "@belay/sdk/conventions";
import { expect, it } from "vitest";
import { event, factOf } from "../test-support/otlp.ts";

const call = { [Attr.operation]: "execute_tool", [Attr.toolName]: "prices", [Attr.outcome]: "ok" };

it("reads a run", () => {
  const fact = factOf({
    [Attr.operation]: "invoke_agent",
    [Attr.agentName]: "pricing",
    [Attr.sessionId]: "s-1",
    [Attr.userId]: 42,
    [Attr.runOutcome]: "handed_off",
    [Attr.runSuccess]: false,
    [Attr.tags]: ["eu", "beta"],
  });
  expect(fact).toMatchObject({
    role: "run",
    agent: "pricing",
    sessionId: "s-1",
    userId: "42",
    outcome: "handed_off",
    success: false,
    tags: ["eu", "beta"],
  });
});

it("reads a step", () => {
  expect(factOf({ [Attr.step]: 2 })).toMatchObject({ role: "step", step: 2 });
});

it("reads a call, with the strategies that it skipped", () => {
  const skip = event(SKIP_EVENT, { [Attr.strategy]: "api", [Attr.skipReason]: "circuit_open" });
  const attributes = {
    ...call,
    [Attr.toolCallId]: "c-1",
    [Attr.toolVersion]: "3",
    [Attr.outcome]: "partial",
    [Attr.failure]: "partial",
    [Attr.completeness]: 0.5,
    [Attr.effect]: "write",
    [Attr.stale]: true,
    [Attr.fallbackActivated]: true,
    [Attr.fallbackServed]: true,
    [Attr.servedBy]: "cache",
    [Attr.policy]: "f00d",
  };
  expect(factOf(attributes, { events: [event("log", {}), skip] })).toMatchObject({
    role: "call",
    native: true,
    tool: "prices",
    callId: "c-1",
    toolVersion: "3",
    outcome: "partial",
    failure: "partial",
    completeness: 0.5,
    isWrite: true,
    stale: true,
    fallbackActivated: true,
    fallbackServed: true,
    servedBy: "cache",
    policy: "f00d",
    skips: [{ strategy: "api", reason: "circuit_open" }],
  });
});

it("reads an attempt", () => {
  const fact = factOf({
    [Attr.attemptTool]: "prices",
    [Attr.strategy]: "aggregator",
    [Attr.tier]: 1,
    [Attr.attempt]: 2,
    [Attr.outcome]: "failed",
    [Attr.failure]: "rate_limited",
    [Attr.completeness]: 0,
    [Attr.hedge]: true,
    [Attr.timeoutMs]: 800,
    [Attr.backoffMs]: 12.5,
    [Attr.retryAfterMs]: 2000,
  });
  expect(fact).toMatchObject({
    role: "attempt",
    tool: "prices",
    strategy: "aggregator",
    tier: 1,
    attempt: 2,
    outcome: "failed",
    failure: "rate_limited",
    completeness: 0,
    hedge: true,
    timeoutMs: 800,
    backoffMs: 12.5,
    retryAfterMs: 2000,
  });
});

it.each([NaN, -0.1, 1.5, "most"])("takes a completeness of %s as none", (value) => {
  expect(factOf({ ...call, [Attr.completeness]: value }).completeness).toBeUndefined();
});

it("goes by the status when it does not know the outcome's word", () => {
  const fact = factOf({ ...call, [Attr.outcome]: "exploded" }, { status: { code: 2 } });
  expect(fact.outcome).toBe("failed");
});
