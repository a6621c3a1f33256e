import { describe, expect, it, onTestFinished } from "vitest";
import { drain } from "../index.ts";
import { runtime } from "../runtime.ts";
import { fails, httpError } from "../test-support/harness.ts";
import { asks, call, shop, statuses, tireless } from "./test-support/shop.ts";

const DOWN = { error: Object.assign(httpError(503), { headers: { "retry-after": "500" } }) };
const refund = (id) => asks(call("refund", { id }));

describe("the state of a run that stopped", () => {
  it("is plain JSON, and goes on from the last results", async () => {
    const { run, refunds, model } = shop([refund("A"), DOWN, "Refunded."]);
    const { state, output } = await run({ sessionId: "s" });
    expect(JSON.parse(JSON.stringify(state))).toStrictEqual(state);
    expect(output).toContain("Done: refund.");
    expect(await run({ resume: state })).toMatchObject({ outcome: "completed", steps: 3 });
    expect(model.requests[2].messages).toEqual(model.requests[1].messages);
    expect(refunds).toEqual(["A"]);
    await expect(run({ resume: state, sessionId: "other" })).rejects.toThrow("another sessionId");
  });

  it("repeats no write when resumed twice, though the model takes another path", async () => {
    const respelt = asks(call("refund", '{ "id" : "B" }'));
    const { run, refunds } = shop([
      refund("A"),
      DOWN,
      refund("B"),
      "Done.",
      asks(call("lookup")),
      respelt,
      refund("C"),
      "Done.",
    ]);
    const { state } = await run();
    await run({ resume: state });
    const { messages } = await run({ resume: state });
    expect(refunds).toEqual(["A", "B", "C"]);
    expect(JSON.stringify(messages)).toContain("already done");
  });

  it("repeats no write when resumed twice at once", async () => {
    let isUp = false;
    const { run, refunds } = shop(({ messages }) =>
      !isUp ? DOWN : messages.length > 1 ? "Done." : refund("A"),
    );
    const { state } = await run();
    isUp = true;
    const results = await Promise.all([run({ resume: state }), run({ resume: state })]);
    expect(results.map(statuses)).toEqual([["refund ok"], ["refund ok"]]);
    expect(refunds).toEqual(["A"]);
  });

  it("remembers an unknown write, and makes no other", async () => {
    const { run, refunds } = shop(
      [refund("A"), DOWN, refund("B"), "Sorry."],
      {},
      { refund: fails(500) },
    );
    const { state, output } = await run();
    expect(output).toMatch(/Unconfirmed.*refund \(with a person, reference/);
    const result = await run({ resume: state });
    expect([result.outcome, ...statuses(result)]).toEqual([
      "handed_off",
      "refund unknown",
      "refund failed",
    ]);
    expect(refunds).toEqual(["A"]);
  });

  it("makes no write after an unknown one on a runtime that carries no context", async () => {
    const { runs } = runtime;
    runtime.runs = undefined;
    onTestFinished(() => void Object.assign(runtime, { runs }));
    const { run, refunds } = shop(
      [refund("A"), DOWN, refund("B"), "Sorry."],
      {},
      { refund: fails(500) },
    );
    await run({ resume: (await run()).state });
    expect(refunds).toEqual(["A"]);
  });

  it("takes the user's answer to the summary", async () => {
    const { run } = shop(
      [asks(call("lookup")), "Please sign in.", "Thanks."],
      {},
      { lookup: fails(401) },
    );
    const { messages } = await run({ resume: (await run()).state, input: "I have." });
    expect(messages.slice(-3).map(({ text }) => text)).toEqual([
      "Please sign in.",
      "I have.",
      "Thanks.",
    ]);
  });
});

describe("a run's onFailure", () => {
  it("hands it off with the request and what was done, and tells the user", async () => {
    const { run, writes } = shop(tireless, {
      onFailure: { budget_exceeded: "handoff" },
      handoffQueue: "support",
    });
    const { outcome, output, stopped, traceId } = await run({ budget: { steps: 2 } });
    expect(writes.handoffs).toMatchObject([
      {
        id: stopped.handoffId,
        tool: "shop",
        queue: "support",
        request: "Refund A.",
        history: [{ tool: "lookup", outcome: "ok" }],
        traceId,
      },
    ]);
    expect(outcome).toBe("handed_off");
    expect(output).toMatch(new RegExp(`^Summary.*${stopped.handoffId}`, "s"));
  });

  it("queues it, and a worker finishes it from where it stopped", async () => {
    const answers = [];
    const { run, writes, clock, agent, refunds } = shop([refund("A"), DOWN, DOWN, "Refunded."], {
      onFailure: { failed: "queue_retry" },
      onQueuedAnswer: ({ output }, { sessionId, context }) =>
        answers.push([output, sessionId, context]),
    });
    expect((await run({ sessionId: "s", context: "tenant" })).output).toContain("queued");
    expect(await clock.run(drain([agent]))).toEqual([]);
    for (const expected of [{ action: "queue_retry" }, { status: "completed" }]) {
      await clock.advance(500_000);
      expect(await clock.run(drain([agent]))).toMatchObject([expected]);
    }
    expect(answers).toEqual([["Refunded.", "s", "tenant"]]);
    expect([refunds, writes.queued, writes.handoffs]).toEqual([["A"], [], []]);
  });

  it.each([
    ["stops in a way that is only reported", [{ ...asks(call("lookup")) }], { lookup: fails(403) }],
    ["has an answer that cannot be delivered", ["Done."], {}],
  ])("hands off a queued run that %s", async (_, later, tools) => {
    const settings = { onFailure: { failed: "queue_retry" }, onQueuedAnswer: fails(500) };
    const { run, writes, clock, agent } = shop([DOWN, ...later], settings, tools);
    await run();
    await clock.advance(500_000);
    await clock.run(drain([agent]));
    expect(writes.handoffs).toMatchObject([{ request: "Refund A.", outcomeKnown: true }]);
  });

  it("tells a person what a queued run did, when only its answer is undelivered", async () => {
    const settings = { onFailure: { failed: "queue_retry" }, onQueuedAnswer: fails(500) };
    const { run, writes, clock, agent } = shop([DOWN, refund("A"), "A is refunded."], settings);
    await run();
    await clock.advance(500_000);
    await clock.run(drain([agent]));
    expect(writes.handoffs).toMatchObject([
      {
        reason: expect.stringMatching(/finished.*Done: refund\..*A is refunded\./s),
        history: [{ tool: "refund", outcome: "ok" }],
      },
    ]);
  });

  it("hands off a run that is too large to queue", async () => {
    const { run } = shop([DOWN], { onFailure: { failed: "queue_retry" } });
    expect((await run({ input: "word ".repeat(30_000) })).stopped.action).toBe("handoff");
  });
});
