import { describe, expect, it } from "vitest";
import { drain, empty, partial, step, ToolError, toModelText, traceAgent } from "../index.ts";
import { after, fails, inTurn } from "../test-support/harness.ts";
import { created, creditNote, INVOICE, writeWorld } from "./test-support/write-harness.ts";

describe("calls with one key", () => {
  it("run once and share the result, at the same time or later", async () => {
    const { clock } = writeWorld();
    const { tool, sent } = creditNote(after(500, created));
    const call = () => tool.call(INVOICE, { idempotencyKey: "order-1" });
    const results = await clock.run(Promise.all([call(), call(), call()]));
    results.push(await clock.run(call()));

    expect(results.map(({ data }) => data)).toEqual(Array(4).fill({ id: "CN-1" }));
    expect(sent).toMatchObject([{ key: "order-1" }]);
  });

  it("are an error with other arguments, whatever the order of the keys", async () => {
    const { clock } = writeWorld();
    const { tool, sent } = creditNote(created);
    const call = (input) => clock.run(tool.call(input, { idempotencyKey: "order-1" }));
    await call({ invoice: "INV-1", amount: 40 });

    expect((await call({ amount: 40, invoice: "INV-1" })).status).toBe("ok");
    expect((await call({ invoice: "INV-1", amount: 41 })).failure.type).toBe(
      "idempotency_key_reused",
    );
    expect(sent).toHaveLength(1);
  });
});

describe("a delivery", () => {
  it("runs once when it comes twice", async () => {
    const { clock } = writeWorld();
    const { tool, sent } = creditNote(after(10, created));
    const deliver = () => tool.callJson(JSON.stringify(INVOICE), { callId: "c1" });
    await clock.run(
      traceAgent({ name: "a" }, () =>
        step(() => Promise.all([deliver(), deliver()]).then(deliver)),
      ),
    );

    expect(sent).toHaveLength(1);
  });

  it("is new in another step, or with other arguments, though the call id is reused", async () => {
    const { clock } = writeWorld();
    const { tool, sent } = creditNote(created);
    const deliver = (input) => tool.call(input, { callId: "c1" });
    await clock.run(
      traceAgent({ name: "a", sessionId: "s" }, async () => {
        await step(() => deliver(INVOICE).then(() => deliver({ invoice: "INV-2" })));
        await step(() => deliver(INVOICE));
      }),
    );

    expect(new Set(sent.map(({ key }) => key)).size).toBe(3);
  });
});

describe("the same write", () => {
  it("waits for the one in flight instead of being sent", async () => {
    const { clock } = writeWorld();
    const { tool, sent } = creditNote(after(500, created));
    const results = await clock.run(
      Promise.all(["c1", "c2"].map((callId) => tool.call(INVOICE, { callId, sessionId: "s" }))),
    );

    expect(results.map(({ status }) => status)).toEqual(["ok", "ok"]);
    expect(sent).toHaveLength(1);
  });

  it("is not sent while it is unknown, however long that is, and makes no second handoff", async () => {
    const { clock, journal } = writeWorld();
    const { tool, sent } = creditNote(inTurn(fails(500), created));
    const first = await clock.run(tool.call(INVOICE, { sessionId: "s", callId: "c1" }));
    await clock.advance(400 * 86_400_000);
    const again = await clock.run(tool.call(INVOICE, { sessionId: "s", callId: "c2" }));

    expect(again).toMatchObject({ status: "unknown", handoffId: first.handoffId });
    expect([sent.length, journal.handoffs.length]).toEqual([1, 1]);
  });

  it("belongs to its session, unless the tool has an identity", async () => {
    const { clock } = writeWorld();
    const plain = creditNote(fails(500));
    const identified = creditNote(fails(500), {
      name: "by_invoice",
      identity: ({ invoice }) => invoice,
    });
    for (const { tool } of [plain, identified]) {
      await clock.run(tool.call(INVOICE, { sessionId: "s1" }));
      await clock.run(tool.call(INVOICE, { sessionId: "s2" }));
      await clock.run(tool.call({ ...INVOICE, amount: 41 }, { sessionId: "s1" }));
    }

    expect([plain.sent.length, identified.sent.length]).toEqual([3, 1]);
  });

  it("is not sent when its identity comes out empty", async () => {
    const { clock } = writeWorld();
    const { tool, sent } = creditNote(created, { identity: ({ missing }) => missing });

    expect((await clock.run(tool.call(INVOICE))).failure.message).toContain("identity must return");
    expect(sent).toEqual([]);
  });

  it("is told 'already done' once a person says that it happened", async () => {
    const { clock, journal } = writeWorld();
    const { tool, sent } = creditNote(inTurn(fails(500), created));
    journal.resolve((await clock.run(tool.call(INVOICE))).handoffId, "happened");
    const again = await clock.run(tool.call(INVOICE));

    expect(again.status).toBe("ok");
    expect(toModelText(again)).toContain("already done");
    expect(sent).toHaveLength(1);
  });

  it("is sent again once a person says that it did not, even with the same key", async () => {
    const { clock, journal } = writeWorld();
    const { tool, sent } = creditNote(inTurn(fails(500), created));
    const call = () => clock.run(tool.call(INVOICE, { idempotencyKey: "k" }));
    journal.resolve((await call()).handoffId, "not_happened");

    expect(await call()).toMatchObject({ status: "ok", data: { id: "CN-1" } });
    await call();
    expect(sent).toHaveLength(2);
  });

  it("is still not sent when its handoff was only dismissed", async () => {
    const { clock, journal } = writeWorld();
    const { tool, sent } = creditNote(inTurn(fails(500), created));
    journal.resolve((await clock.run(tool.call(INVOICE))).handoffId, "dismissed");
    const again = await clock.run(tool.call(INVOICE));

    expect(again.status).toBe("unknown");
    expect(toModelText(again)).not.toContain("someone will follow up");
    expect(sent).toHaveLength(1);
  });
});

it("makes no more writes in a run after an unknown one, in nested runs either", async () => {
  const { clock } = writeWorld();
  const { tool: first } = creditNote(fails(500));
  const { tool: second, sent } = creditNote(created, { name: "email" });
  const results = await clock.run(
    traceAgent({ name: "outer" }, async () => {
      await first.call(INVOICE);
      return [await second.call({}), await traceAgent({ name: "inner" }, () => second.call({}))];
    }),
  );

  expect(results.map(({ failure }) => failure.type)).toEqual(["run_blocked", "run_blocked"]);
  expect(sent).toEqual([]);
});

describe("a write that failed for certain", () => {
  it("is left to the person who has it, until they give it back", async () => {
    const { clock, journal } = writeWorld();
    const { tool, sent } = creditNote(inTurn(fails(429), created));
    const call = () => clock.run(tool.call(INVOICE, { sessionId: "s" }));
    const { handoffId } = await call();

    expect(await call()).toMatchObject({ status: "failed", action: "handoff", handoffId });
    expect([sent.length, journal.handoffs.length]).toEqual([1, 1]);
    journal.resolve(handoffId, "dismissed");
    expect((await call()).status).toBe("ok");
  });

  it.each([
    ["it was only reported", fails(429), { onFailure: { error: "report_gap" } }],
    [
      "a rule refused it",
      () => Promise.reject(new ToolError("Too much.", { notApplied: true })),
      {},
    ],
  ])("is sent again if %s", async (_, refuse, settings) => {
    const { clock } = writeWorld();
    const { tool, sent } = creditNote(inTurn(refuse, created), settings);

    expect((await clock.run(tool.call(INVOICE))).status).toBe("failed");
    expect((await clock.run(tool.call(INVOICE))).status).toBe("ok");
    expect(sent).toHaveLength(2);
  });
});

it("sends next month's write under its own key, though the queue finished this month's", async () => {
  const { clock } = writeWorld();
  const { tool, sent } = creditNote(inTurn(fails(429), created), {
    idempotent: true,
    onFailure: { error: "queue_retry" },
  });
  const charge = (idempotencyKey) => clock.run(tool.call(INVOICE, { idempotencyKey }));
  await charge("february");
  await clock.advance(60_000);
  await clock.run(drain([tool]));
  expect((await charge("february, asked again")).repeat).toBeDefined();
  await clock.advance(28 * 86_400_000);
  await charge("february");
  await charge("march");

  expect(sent.map(({ key }) => key)).toEqual(["february", "february", "march"]);
});

it.each([
  ["partial", () => partial({ sent: 3 }), "incomplete"],
  ["empty", () => empty(), "found nothing"],
])("tells the repeat of a write that was %s the same", async (status, respond, wording) => {
  const { clock } = writeWorld();
  const { tool, sent } = creditNote(respond);
  const call = () => clock.run(tool.call(INVOICE, { idempotencyKey: "order-1" }));
  const first = await call();
  const repeat = await call();

  expect([first.status, repeat.status, repeat.data]).toEqual([status, status, first.data]);
  expect(toModelText(repeat)).toContain(wording);
  expect(sent).toHaveLength(1);
});
