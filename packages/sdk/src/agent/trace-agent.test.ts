import { context, SpanStatusCode } from "@opentelemetry/api";
import { AsyncLocalStorageContextManager } from "@opentelemetry/context-async-hooks";
import { expect, it } from "vitest";
import { step, traceAgent, traceModel } from "../index.ts";
import { chainOf, tracedSpans } from "../test-support/harness.ts";

context.setGlobalContextManager(new AsyncLocalStorageContextManager().enable());

const tool = chainOf([() => 42]);

function outline(spans, parent = undefined, depth = 0) {
  return spans
    .filter(({ parentSpanId }) => parentSpanId === parent)
    .flatMap((span) => ["  ".repeat(depth) + span.name, ...outline(spans, span.spanId, depth + 1)]);
}

it("traces a run, its steps, its model calls and its tool calls as one tree", async () => {
  const spans = tracedSpans();
  const options = { name: "shop", input: "How much?", sessionId: "s", userId: "u", tags: ["beta"] };
  const model = { provider: "p", model: "m", usage: (reply) => reply.usage };
  const answer = await traceAgent({ ...options, check: (text) => text === "42" }, async () => {
    const result = await step(async () => {
      await traceModel(model, () => ({ usage: { inputTokens: 9, outputTokens: 2 } }));
      return tool.call({});
    });
    return step(() => String(result.data));
  });

  expect(answer).toBe("42");
  expect(outline(spans)).toEqual([
    "invoke_agent shop",
    "  step 1",
    "    chat m",
    "    execute_tool lookup",
    "      attempt a",
    "  step 2",
  ]);
  const identity = { "gen_ai.agent.name": "shop", "gen_ai.conversation.id": "s", "user.id": "u" };
  expect(spans[0].attributes).toMatchObject({
    "gen_ai.usage.input_tokens": 9,
    "gen_ai.usage.output_tokens": 2,
  });
  expect(spans[2].attributes).toMatchObject(identity);
  expect(spans.at(-1).attributes).toEqual({
    ...identity,
    "gen_ai.operation.name": "invoke_agent",
    "gen_ai.input.messages": '[{"role":"user","parts":[{"type":"text","content":"How much?"}]}]',
    "gen_ai.output.messages": '[{"role":"assistant","parts":[{"type":"text","content":"42"}]}]',
    "belay.tags": ["beta"],
    "belay.run.outcome": "completed",
    "belay.run.success": true,
  });
});

it("gives a call to the nearest of nested runs, in the outer run's session", async () => {
  const spans = tracedSpans();
  await traceAgent({ name: "outer", sessionId: "s" }, async () => {
    await traceAgent({ name: "inner" }, () => tool.call({}));
    await tool.call({});
  });
  const calls = spans.filter(({ name }) => name === "execute_tool lookup");
  expect(
    calls.map(({ attributes }) => [
      attributes["gen_ai.agent.name"],
      attributes["gen_ai.conversation.id"],
    ]),
  ).toEqual([
    ["inner", "s"],
    ["outer", "s"],
  ]);
});

it.each([
  [new Error("no model"), "failed", SpanStatusCode.ERROR],
  [AbortSignal.abort().reason, "cancelled", SpanStatusCode.UNSET],
])("rethrows %s and ends the run as %s", async (error, outcome, code) => {
  const spans = tracedSpans();
  await expect(traceAgent({ name: "shop" }, () => step(() => Promise.reject(error)))).rejects.toBe(
    error,
  );
  expect(spans.map(({ status }) => status.code)).toEqual([code, code]);
  expect(spans[1].attributes["belay.run.outcome"]).toBe(outcome);
});

it("records the outcome that the loop gives it", async () => {
  const spans = tracedSpans();
  await traceAgent({ name: "shop" }, (run) => run.end("budget_exceeded"));
  expect(spans[0].attributes["belay.run.outcome"]).toBe("budget_exceeded");
});

it("only runs the loop when nothing is tracing", async () => {
  expect(await traceAgent({ name: "shop" }, (run) => step(() => [run.traceId, 1]))).toEqual([
    undefined,
    1,
  ]);
});
