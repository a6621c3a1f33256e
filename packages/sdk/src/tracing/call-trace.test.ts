import { SpanStatusCode } from "@opentelemetry/api";
import { describe, expect, it } from "vitest";
import { stale, toModelOutput } from "../index.ts";
import {
  after,
  chainOf,
  fails,
  hangs,
  START,
  tracedSpans,
  virtualTime,
} from "../test-support/harness.ts";

describe("the spans of a call", () => {
  it("mark the failed attempts, and not the call that a fallback rescued", async () => {
    const clock = virtualTime();
    const spans = tracedSpans();
    const primary = {
      run: fails(429, { "retry-after": "1" }),
      timeoutMs: 3000,
      retry: { attempts: 2 },
    };
    const tool = chainOf([primary, after(40, () => stale([7], { asOf: START }))], { version: 2 });
    const result = await clock.run(tool.call({ id: 7 }, { callId: "call_1", sessionId: "s" }));

    expect(spans.map(({ name }) => name)).toEqual([
      "attempt a",
      "attempt a",
      "attempt b",
      "execute_tool lookup",
    ]);
    const [, retry, fallback, call] = spans;
    expect(retry).toMatchObject({
      parentSpanId: call.spanId,
      status: { code: SpanStatusCode.ERROR },
    });
    expect(retry.attributes).toEqual({
      "belay.tool": "lookup",
      "belay.strategy": "a",
      "belay.tier": 0,
      "belay.attempt": 2,
      "belay.outcome": "failed",
      "belay.failure": "rate_limited",
      "belay.completeness": 0,
      "belay.timeout_ms": 3000,
      "belay.backoff_ms": 1000,
      "belay.retry_after_ms": 1000,
      "error.type": "429",
    });
    expect([fallback.startMs - START, fallback.endMs - START]).toEqual([1000, 1040]);
    expect(call).toMatchObject({ traceId: result.traceId, status: { code: SpanStatusCode.UNSET } });
    expect(call.attributes).toEqual({
      "gen_ai.operation.name": "execute_tool",
      "gen_ai.tool.name": "lookup",
      "gen_ai.tool.call.id": "call_1",
      "gen_ai.tool.call.arguments": '{"id":7}',
      "gen_ai.tool.call.result": "[7]",
      "gen_ai.conversation.id": "s",
      "belay.outcome": "ok",
      "belay.effect": "read",
      "belay.tool.version": "2",
      "belay.completeness": 1,
      "belay.stale": true,
      "belay.fallback.activated": true,
      "belay.fallback.served": true,
      "belay.fallback.served_by": ["b"],
      "belay.served_by": "b",
      "belay.budget_ms": 10_000,
      "belay.policy": expect.stringMatching(/^[0-9a-f]{32}$/),
      "belay.model_output": JSON.stringify(toModelOutput(result)),
    });
  });

  it("show a failed call as an error, and a skip as an event", async () => {
    const clock = virtualTime();
    const spans = tracedSpans();
    await clock.run(chainOf([hangs, { run: hangs, reserveMs: 0 }]).call({}));
    expect(spans.at(-1)).toMatchObject({
      status: { code: SpanStatusCode.ERROR },
      attributes: {
        "belay.outcome": "failed",
        "belay.failure": "timeout",
        "belay.fallback.activated": false,
      },
      events: [
        {
          name: "belay.skip",
          attributes: { "belay.strategy": "b", "belay.skip.reason": "budget" },
        },
      ],
    });
  });

  it("all end as cancelled when the caller aborts", async () => {
    const spans = tracedSpans();
    const controller = new AbortController();
    const call = chainOf([hangs]).call({}, { signal: controller.signal });
    controller.abort();
    await expect(call).rejects.toThrow("aborted");
    expect(spans.map(({ attributes }) => attributes["belay.outcome"])).toEqual([
      "cancelled",
      "cancelled",
    ]);
  });

  it("name a different policy when a setting changes", async () => {
    const spans = tracedSpans();
    for (const budgetMs of [1000, 1000, 2000]) await chainOf([() => 1], { budgetMs }).call({});
    expect(new Set(spans.flatMap(({ attributes }) => attributes["belay.policy"] ?? [])).size).toBe(
      2,
    );
  });
});

describe("content", () => {
  it("holds no secret from the arguments, the result, an error or the context", async () => {
    const spans = tracedSpans();
    const leaky = () =>
      Promise.reject(new Error("GET https://api.example/v1?api_key=hunter1 failed"));
    const tool = chainOf([leaky, () => ({ accessToken: "hunter2" })]);
    const result = await tool.call({ password: "hunter3" }, { context: { tenant: "hunter4" } });
    expect(JSON.stringify(spans)).not.toContain("hunter");
    expect(spans[0].status.message).toBe("GET https://api.example/v1?api_key=[redacted] failed");
    expect(result.data).toEqual({ accessToken: "hunter2" });
  });

  it("is cut and marked when it is long", async () => {
    const spans = tracedSpans();
    await chainOf([() => "x".repeat(40_000)]).call({});
    expect(spans.at(-1).attributes["gen_ai.tool.call.result"]).toMatch(
      /^"x{31999}… \[cut: 8002 more characters\]$/,
    );
  });

  it("keeps what JSON would lose, and never fails the call", async () => {
    const spans = tracedSpans();
    const input = { id: 2n ** 64n, tags: new Set(["a"]), byId: new Map([[1, 2]]) };
    input.self = input;
    const unreadable = { toJSON: () => JSON.parse("") };
    expect((await chainOf([() => unreadable]).call(input)).status).toBe("ok");
    expect(spans.at(-1).attributes).toMatchObject({
      "gen_ai.tool.call.arguments":
        '{"id":"18446744073709551616","tags":["a"],"byId":{"1":2},"self":"[circular]"}',
      "gen_ai.tool.call.result": expect.stringContaining("[unreadable"),
    });
  });
});

it("redacts nested secrets in a result that was cut into pages of text for the model", async () => {
  const spans = tracedSpans();
  const data = {
    credentials: { user: "}", pin: "hunter1" },
    apiKeys: ["hunter2", "hunter3"],
    env: [{ name: "DB_PASSWORD", value: "hunter4" }],
    notes: "x".repeat(30_000),
  };
  await chainOf([() => data]).call({});
  expect(JSON.stringify(spans)).toContain("was cut");
  expect(JSON.stringify(spans).match(/hunter./g)).toBeNull();
});
