import { context, trace } from "@opentelemetry/api";
import { AsyncLocalStorageContextManager } from "@opentelemetry/context-async-hooks";
import { expect, it } from "vitest";
import { sleep, traceAgent } from "../index.ts";
import { chainOf, httpError, story, tracedSpans } from "../test-support/harness.ts";

context.setGlobalContextManager(new AsyncLocalStorageContextManager().enable());

it("keeps the log and the span parents of 10,000 concurrent calls apart", async () => {
  const spans = tracedSpans();
  const run =
    (failsIf) =>
    async ({ id }) => {
      await sleep((id * 7) % 20);
      if (failsIf(id)) throw Object.assign(httpError(400), { id });
      return { id, activeSpanId: trace.getActiveSpan().spanContext().spanId };
    };
  const tool = chainOf([run((id) => id % 3 > 0), run((id) => id % 3 > 1), run(() => false)], {
    budgetMs: 600_000,
  });
  const results = await Promise.all(
    Array.from({ length: 10_000 }, (_, id) =>
      traceAgent({ name: "agent", sessionId: `s${id}` }, () => tool.call({ id })),
    ),
  );

  const traces = new Map(results.map(({ traceId }) => [traceId, []]));
  for (const span of spans) traces.get(span.traceId).push(span);
  expect(traces.size).toBe(10_000);
  results.forEach((result, id) => {
    const [root, call, ...attempts] = traces.get(result.traceId).reverse();
    expect({
      story: story(result),
      ids: [...result.attempts.flatMap(({ failure }) => failure?.cause.id ?? []), result.data.id],
      session: call.attributes["gen_ai.conversation.id"],
      parents: [call, ...attempts].map(({ parentSpanId }) => parentSpanId),
      activeSpanId: result.data.activeSpanId,
    }).toEqual({
      story: [..."ab".slice(0, id % 3)]
        .map((name) => `${name} failed permanent`)
        .concat(`${"abc"[id % 3]} ok`),
      ids: Array((id % 3) + 1).fill(id),
      session: `s${id}`,
      parents: [root.spanId, ...Array((id % 3) + 1).fill(call.spanId)],
      activeSpanId: attempts[0].spanId,
    });
  });
});
