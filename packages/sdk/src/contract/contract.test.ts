import { describe, expect, it } from "vitest";
import { defineTool, drain } from "../index.ts";
import { chainOf, fails, hangs, inTurn, story } from "../test-support/harness.ts";
import { created, creditNote, INVOICE, writeWorld } from "../writes/test-support/write-harness.ts";

const MINUTE_MS = 60_000;

describe("a contract", () => {
  it("by default has a read report the gap and a write hand off", async () => {
    const { clock, journal } = writeWorld();

    expect((await clock.run(chainOf([fails(400)]).call({}))).action).toBe("report_gap");
    expect((await clock.run(creditNote(fails(400)).tool.call({}))).action).toBe("handoff");
    expect(journal.handoffs).toMatchObject([{ tool: "credit_note", outcomeKnown: true }]);
  });

  it("tells a read's timeout from its error", async () => {
    const { clock, journal } = writeWorld();
    const settings = {
      handoffQueue: "support",
      onFailure: { timeout: "handoff", error: "report_gap" },
    };

    expect((await clock.run(chainOf([fails(400)], settings).call({}))).action).toBe("report_gap");
    const { handoffId } = await clock.run(chainOf([hangs], settings).call({}));
    expect(journal.handoffs).toMatchObject([
      { id: handoffId, queue: "support", outcomeKnown: true },
    ]);
  });

  it("gives a read one more attempt for retry_once, and then reports the gap", async () => {
    const { clock } = writeWorld();
    const result = await clock.run(
      chainOf([hangs], { onFailure: { timeout: "retry_once" } }).call({}),
    );

    expect(story(result)).toEqual(["a failed timeout", "a failed timeout"]);
    expect(result.action).toBe("report_gap");
    expect(clock.monotonic()).toBeLessThanOrEqual(10_000);
  });

  it("gives a refused write one more attempt for retry_once, and then hands off", async () => {
    const { clock } = writeWorld();
    const { tool, sent } = creditNote(fails(429), { onFailure: { error: "retry_once" } });

    expect(await clock.run(tool.call(INVOICE))).toMatchObject({
      status: "failed",
      action: "handoff",
    });
    expect(sent).toHaveLength(2);
  });

  it.each(["report_gap", "queue_retry"])(
    "cannot %s an unknown write that is not idempotent",
    async (unknown) => {
      const { clock } = writeWorld();
      const { tool } = creditNote(fails(500), { onFailure: { unknown } });

      expect((await clock.run(tool.call(INVOICE))).action).toBe("handoff");
    },
  );

  it.each([
    [{}, /effect/],
    [{ effect: "read", onFailure: { unknown: "handoff" } }, /timeout.*error/],
    [{ effect: "write", onFailure: { error: "retry" } }, /retry_once/],
    [{ effect: "read", idempotent: true }, /writes only/],
    [{ effect: "write", queueRetry: { delayMs: 10, expiresAfterMs: 5 } }, /expiresAfterMs/],
  ])("is refused at definition when it has no meaning: %j", (settings, message) => {
    expect(() => defineTool({ name: "t", run: created, ...settings })).toThrow(message);
  });
});

describe("a queued retry", () => {
  const settings = {
    idempotent: true,
    onFailure: { error: "queue_retry", unknown: "queue_retry" },
    queueRetry: { delayMs: MINUTE_MS, expiresAfterMs: 10 * MINUTE_MS },
  };

  it("runs when it is due, once, with the same key and the exact arguments", async () => {
    const { clock, journal } = writeWorld();
    const { tool, sent } = creditNote(inTurn(fails(503), created), settings);
    const input = { ...INVOICE, password: "hunter2" };
    expect(await clock.run(tool.call(input))).toMatchObject({
      status: "unknown",
      action: "queue_retry",
    });
    expect(JSON.stringify(journal.queued)).not.toContain("hunter2");

    expect(await clock.run(drain([tool]))).toEqual([]);
    await clock.advance(MINUTE_MS);
    const drained = await clock.run(Promise.all([drain([tool]), drain([tool])]));

    expect(drained.flat()).toMatchObject([{ tool: "credit_note", status: "ok" }]);
    expect(sent).toEqual([sent[0], { ...sent[0], input }]);
    expect([journal.queued, journal.handoffs]).toEqual([[], []]);
  });

  it("holds back the same write while it waits, and answers for it afterwards", async () => {
    const { clock } = writeWorld();
    const { tool, sent } = creditNote(inTurn(fails(429), created), settings);
    await clock.run(tool.call(INVOICE));

    expect(await clock.run(tool.call(INVOICE))).toMatchObject({
      action: "queue_retry",
      repeat: {},
    });
    await clock.advance(MINUTE_MS);
    await clock.run(drain([tool]));
    expect(await clock.run(tool.call(INVOICE))).toMatchObject({ status: "ok", repeat: {} });
    expect(sent).toHaveLength(2);
  });

  it("waits twice as long each time, and hands off when no retry fits before its expiry", async () => {
    const { clock, journal } = writeWorld();
    const { tool, sent } = creditNote(inTurn(fails(500), fails(429)), settings);
    await clock.run(tool.call(INVOICE));
    const retriedAt = [];
    for (let minute = 1; minute <= 12; minute++) {
      await clock.advance(MINUTE_MS);
      if ((await clock.run(drain([tool]))).length > 0) retriedAt.push(minute);
    }

    expect([retriedAt, sent.length]).toEqual([[1, 3, 7], 4]);
    expect(journal.handoffs).toMatchObject([{ outcomeKnown: false }]);
  });

  it("is handed off, not sent, when nobody drains it before its expiry", async () => {
    const { clock, journal } = writeWorld();
    const { tool, sent } = creditNote(fails(429), settings);
    await clock.run(tool.call(INVOICE));
    await clock.advance(11 * MINUTE_MS);
    await clock.run(drain([tool]));

    expect(sent).toHaveLength(1);
    expect(journal.handoffs).toMatchObject([{ outcomeKnown: true }]);
  });

  it("gets the context of its call in the process that queued it", async () => {
    const { clock } = writeWorld();
    const { tool, sent } = creditNote(inTurn(fails(429), created), settings);
    await clock.run(tool.call(INVOICE, { context: { tenant: "t1" } }));
    await clock.advance(MINUTE_MS);
    await clock.run(drain([tool]));

    expect(sent.map(({ context }) => context)).toEqual([{ tenant: "t1" }, { tenant: "t1" }]);
  });

  it("is handed off at once when its arguments would not survive as JSON", async () => {
    const { clock } = writeWorld();
    const { tool } = creditNote(fails(429), settings);

    expect((await clock.run(tool.call({ at: new Date(0) }))).action).toBe("handoff");
  });
});
