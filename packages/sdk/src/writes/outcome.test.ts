import { describe, expect, it } from "vitest";
import { defineTool, defineUndeclaredTool, ToolError, toModelText, traceAgent } from "../index.ts";
import { after, fails, hangs, inTurn, story } from "../test-support/harness.ts";
import {
  created,
  creditNote,
  INVOICE,
  throwsCode,
  writeWorld,
} from "./test-support/write-harness.ts";

const throws = (error) => () => Promise.reject(error);

describe("a write's failure", () => {
  it.each([
    ["a timeout", hangs],
    ["a reset", throwsCode("ECONNRESET")],
    ["a 500", fails(500)],
    ["a 503", fails(503)],
    ["a 408", fails(408)],
    ["a 409", fails(409)],
    ["an unrecognised error", throws(new RangeError("odd"))],
  ])("is unknown after %s, and nothing else is tried", async (_, respond) => {
    const { clock, journal } = writeWorld();
    const tool = defineTool({
      name: "pay",
      effect: "write",
      strategies: [
        { name: "a", run: respond },
        { name: "b", run: created },
      ],
      onFailure: { error: "retry_once", unknown: "retry_once" },
    });
    const result = await clock.run(tool.call(INVOICE));

    expect(result).toMatchObject({ status: "unknown", action: "handoff" });
    expect(result.attempts).toHaveLength(1);
    expect(journal.handoffs).toMatchObject([{ id: result.handoffId, outcomeKnown: false }]);
  });

  it.each([
    ["a refused connection", throwsCode("ECONNREFUSED")],
    ["a 422", fails(422)],
    ["a 429", fails(429)],
    [
      "the tool's own word",
      throws(new ToolError("Busy.", { mode: "transient", notApplied: true })),
    ],
  ])("is known after %s, so the next strategy gets its one attempt", async (_, respond) => {
    const { clock, journal } = writeWorld();
    const tool = defineTool({
      name: "pay",
      effect: "write",
      strategies: [
        { name: "a", run: respond },
        { name: "b", run: created },
      ],
    });
    const result = await clock.run(tool.call(INVOICE));

    expect(result).toMatchObject({ status: "ok", servedBy: "b" });
    expect(result.attempts).toHaveLength(2);
    expect(journal.handoffs).toEqual([]);
  });

  it("is unknown when the caller aborts in flight", async () => {
    const { clock, journal } = writeWorld();
    const { tool } = creditNote(hangs);
    const controller = new AbortController();
    const call = tool.call(INVOICE, { signal: controller.signal }).catch((reason) => reason);
    await clock.advance(100);
    controller.abort("gone");

    expect(await clock.run(call)).toBe("gone");
    expect(journal.handoffs).toMatchObject([{ outcomeKnown: false }]);
  });

  it("leaves no handoff, and no guard, when the caller aborts before it is sent", async () => {
    const { clock, journal } = writeWorld();
    const { tool, sent } = creditNote(created);
    const controller = new AbortController();
    const call = tool.call(INVOICE, { signal: controller.signal }).catch((reason) => reason);
    controller.abort("gone");

    expect(await clock.run(call)).toBe("gone");
    expect([sent, journal.handoffs]).toEqual([[], []]);
    expect((await clock.run(tool.call(INVOICE))).status).toBe("ok");
  });

  it("lets a framework's interrupt through, and the resumed call is sent", async () => {
    const { clock, journal } = writeWorld();
    const interrupt = Object.assign(new Error("paused"), {
      name: "GraphInterrupt",
      is_bubble_up: true,
    });
    const { tool } = creditNote(inTurn(throws(interrupt), created));
    const options = { idempotencyKey: "k" };

    await expect(clock.run(tool.call(INVOICE, options))).rejects.toBe(interrupt);
    expect(await clock.run(tool.call(INVOICE, options))).toMatchObject({ status: "ok" });
    expect(journal.handoffs).toEqual([]);
  });
});

describe("an idempotent write", () => {
  const settings = { idempotent: true, onFailure: { error: "handoff", unknown: "retry_once" } };

  it.each([
    ["a reset", throwsCode("ECONNRESET")],
    ["a hang", hangs],
  ])("is retried with the same key after %s, within the budget", async (_, respond) => {
    const { clock } = writeWorld();
    const { tool, sent } = creditNote(inTurn(respond, created), settings);
    const result = await clock.run(tool.call(INVOICE));

    expect(result).toMatchObject({ status: "ok", action: "retry_once" });
    expect(sent.map(({ key }) => key)).toEqual([result.idempotencyKey, result.idempotencyKey]);
    expect(clock.monotonic()).toBeLessThanOrEqual(10_000);
  });

  it("stays unknown when its retry is refused", async () => {
    const { clock, journal } = writeWorld();
    const { tool } = creditNote(inTurn(fails(500), throwsCode("ECONNREFUSED")), settings);
    const result = await clock.run(tool.call(INVOICE));

    expect(result).toMatchObject({ status: "unknown", action: "handoff" });
    expect(journal.handoffs).toMatchObject([{ outcomeKnown: false }]);
  });

  it("is retried on the strategy that may have acted, not on the primary", async () => {
    const { clock } = writeWorld();
    const tool = defineTool({
      name: "mail",
      effect: "write",
      strategies: [
        { name: "a", run: fails(429) },
        { name: "b", run: inTurn(fails(502), created) },
      ],
      ...settings,
    });
    const result = await clock.run(tool.call(INVOICE));

    expect(story(result)).toEqual(["a failed rate_limited", "b unknown transient", "b ok"]);
  });
});

describe("proof that comes afterwards", () => {
  it.each([
    [{ happened: true, data: { id: "CN-7" } }, { status: "ok", data: { id: "CN-7" } }, []],
    [{ happened: false }, { status: "failed" }, [true]],
    [undefined, { status: "unknown" }, [false]],
  ])("from reconcile: %j", async (finding, expected, outcomesKnown) => {
    const { clock, journal } = writeWorld();
    const { tool, sent } = creditNote(hangs, { reconcile: () => finding });

    expect(await clock.run(tool.call(INVOICE))).toMatchObject(expected);
    expect(journal.handoffs.map(({ outcomeKnown }) => outcomeKnown)).toEqual(outcomesKnown);
    expect(sent).toHaveLength(1);
  });

  it.each([hangs, fails(500)])("is not given by a reconcile that fails", async (reconcile) => {
    const { clock } = writeWorld();
    const { tool } = creditNote(hangs, { reconcile });

    expect((await clock.run(tool.call(INVOICE))).status).toBe("unknown");
    expect(clock.monotonic()).toBeLessThanOrEqual(10_000);
  });

  it("from a late answer makes a repeat 'already done'", async () => {
    const { clock } = writeWorld();
    const { tool, sent } = creditNote(after(15_000, created));
    expect((await clock.run(tool.call(INVOICE))).status).toBe("unknown");
    await clock.advance(6000);
    const repeat = await clock.run(tool.call(INVOICE));

    expect(repeat).toMatchObject({ status: "ok", data: { id: "CN-1" } });
    expect(toModelText(repeat)).toContain("already done");
    expect(sent).toHaveLength(1);
  });

  it("from a late refusal makes the outcome known", async () => {
    const { clock, journal } = writeWorld();
    await clock.run(creditNote(after(15_000, fails(422))).tool.call(INVOICE));
    await clock.advance(6000);

    expect(journal.handoffs).toMatchObject([{ outcomeKnown: true }]);
  });
});

describe("a handoff", () => {
  it("carries all that a person needs, with secrets redacted", async () => {
    const { clock, journal } = writeWorld();
    const lookup = defineTool({ name: "find", effect: "read", run: () => ({ total: 90 }) });
    const { tool } = creditNote(fails(500));
    const run = { name: "payables", input: "Credit INV-1", sessionId: "s1", userId: "u1" };
    const result = await clock.run(
      traceAgent(run, async () => {
        await lookup.call({ invoice: "INV-1" });
        return tool.call({ ...INVOICE, password: "hunter2" });
      }),
    );

    const [handoff] = journal.handoffs;
    expect(handoff).toMatchObject({
      id: result.handoffId,
      key: result.idempotencyKey,
      tool: "credit_note",
      queue: "accounts",
      request: "Credit INV-1",
      agent: "payables",
      sessionId: "s1",
      userId: "u1",
      history: [{ tool: "find", outcome: "ok", result: '{"total":90}' }],
    });
    expect(JSON.parse(handoff.arguments)).toMatchObject(INVOICE);
    expect(JSON.stringify(handoff)).not.toContain("hunter2");
  });

  it("follows the failure of an undeclared tool, which runs once for each call", async () => {
    const { clock, journal } = writeWorld();
    let runs = 0;
    const tool = defineUndeclaredTool({ name: "theirs", run: () => fails(503)(runs++) });

    expect(await clock.run(tool.call({}))).toMatchObject({ action: "handoff" });
    expect(runs).toBe(1);
    await clock.run(tool.call({}));
    expect([runs, journal.handoffs.length]).toEqual([2, 2]);
  });
});

it("words each ending for the model in its own way, and forbids claiming success", async () => {
  const { clock } = writeWorld();
  const told = async (respond, error, invoice) =>
    toModelText(
      await clock.run(creditNote(respond, { onFailure: { error } }).tool.call({ invoice })),
    );

  const failed = await told(fails(422), "report_gap", 1);
  const queued = await told(fails(429), "queue_retry", 2);
  const handedOff = await told(fails(422), "handoff", 3);
  const unknown = await told(fails(500), "handoff", 4);

  expect(failed).toMatch(/was not carried out.*Do not say or imply that it succeeded/);
  expect(queued).toMatch(/queued.*do not say that it is done/);
  expect(handedOff).toMatch(/handed to a person.*do not say that it is done/);
  expect(unknown).toMatch(/not known whether.*Do not say or imply that it succeeded/);
  expect([failed, queued, handedOff, unknown].join()).not.toContain("upstream.internal");
});
