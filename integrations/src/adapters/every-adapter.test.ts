import { defineTool, lastGood, stale, traceAgent } from "@belay/sdk";
import { beforeEach, describe, expect, it, vi } from "vitest";
import { call, DRIVERS, input } from "./test-support/drivers.ts";
import { traceToServer } from "./test-support/project.ts";

const down = () => Promise.reject(Object.assign(new Error("db.internal is down"), { status: 503 }));
const retry = { attempts: 2, baseDelayMs: 1 };

let figures;
beforeEach(() => {
  figures = traceToServer();
});

describe.each(Object.entries(DRIVERS))("%s", (library, driver) => {
  const { own, converse, shape = (text) => text, callId = "call_1" } = driver;
  const belayTool = (settings) => defineTool({ name: "look", effect: "read", input, ...settings });

  it("runs a Belay tool's chain, and the server counts one call", async () => {
    const api = vi.fn(down);
    const tool = belayTool({
      strategies: [
        { name: "api", retry, run: api },
        { name: "copy", run: ({ id }, { context }) => `${context.tenant}/${id}` },
      ],
    });
    const options = { context: { tenant: "acme" }, sessionId: "s1" };
    const told = await converse([tool], [[call("look")]], options);

    expect(told.map((text) => JSON.parse(text))).toEqual([{ status: "ok", data: "acme/a" }]);
    expect(api).toHaveBeenCalledTimes(2);
    const { tools, summary, calls } = await figures();
    expect(tools).toMatchObject([{ name: "look", calls: 1, fallbackServed: 1 }]);
    expect(calls).toMatchObject([
      { "gen_ai.tool.call.id": callId, "gen_ai.conversation.id": "s1" },
    ]);
    if (driver.tokens)
      expect(summary).toMatchObject({ modelCalls: 2, inputTokens: 20, outputTokens: 10 });
  });

  it("gives Belay's feedback on bad arguments, and runs nothing", async () => {
    const run = vi.fn();
    const [told] = await converse([belayTool({ run })], [[call("look", '{"idd":"a"}')]]);

    expect(JSON.parse(told)).toMatchObject({
      status: "invalid",
      problems: [{ field: "idd" }, { field: "id" }],
    });
    expect(run).not.toHaveBeenCalled();
    expect((await figures()).tools).toMatchObject([{ calls: 1, outcomes: { invalid: 1 } }]);
  });

  it("offers read_more for a result that is cut", async () => {
    const tool = belayTool({ maxOutputChars: 100, run: () => `${"x".repeat(100)}the end` });
    const [first] = await converse([tool], [[call("look")]]);
    const page = JSON.stringify({ handle: JSON.parse(first).cut.handle, page: 2 });
    const [second] = await converse([tool], [[call("read_more", page)]]);
    expect(second).toContain("the end");
  });

  it("leaves a wrapped tool's answer as it was, however long", async () => {
    const answer = "x".repeat(30_000);
    expect(await converse([own("look", () => answer)], [[call("look")]])).toEqual([answer]);
    const { tools, calls } = await figures();
    expect(tools).toMatchObject([{ name: "look", calls: 1, outcomes: { ok: 1 } }]);
    expect(calls).toMatchObject([{ "gen_ai.tool.call.id": callId, "belay.budget_ms": 3_600_000 }]);
  });

  it("runs an undeclared tool once, and hands its failure off", async () => {
    const run = vi.fn(down);
    const [told] = await converse([own("look", run)], [[call("look")]]);

    expect(told).toContain("handed to a person");
    expect(told).not.toContain("db.internal");
    expect(run).toHaveBeenCalledOnce();
    expect((await figures()).tools).toMatchObject([{ calls: 1, outcomes: { unknown: 1 } }]);
  });

  it.skipIf(library === "mcp")("takes a wrapped tool's bad arguments for no failure", async () => {
    const run = vi.fn();
    const [told] = await converse([own("look", run)], [[call("look", '{"id":7}')]]);

    expect(told).toContain('"status":"invalid"');
    expect(run).not.toHaveBeenCalled();
    expect((await figures()).tools).toMatchObject([{ calls: 1, outcomes: { invalid: 1 } }]);
  });

  it("retries a declared read, then falls back, and tells the model the data's age", async () => {
    const run = vi.fn(down);
    const copy = {
      name: "copy",
      when: (_input, { context }) => context.tenant === "acme",
      run: ({ id }, { context }) =>
        stale(shape(`${context.tenant}/${id}`), { asOf: Date.now() - 7_200_000 }),
    };
    const declare = { look: { effect: "read", retry, fallbacks: [copy] } };
    const [told] = await converse([own("look", run)], [[call("look")]], {
      declare,
      context: { tenant: "acme" },
    });

    expect(told).toMatch(/^acme\/a\n\n.*2 hours/);
    expect(run).toHaveBeenCalledTimes(2);
    expect((await figures()).tools).toMatchObject([{ calls: 1, fallbackServed: 1 }]);
  });

  it("serves a wrapped tool's last good answer", async () => {
    const run = vi.fn(down).mockResolvedValueOnce("fresh");
    const cache = lastGood({ scope: (_input, { context }) => context.tenant });
    const declare = { look: { effect: "read", retry, fallbacks: [cache] } };
    const turns = [[call("look")], [call("look", undefined, "call_2")]];
    const told = await converse([own("look", run)], turns, {
      declare,
      context: { tenant: "acme" },
    });
    expect(told).toEqual(["fresh", expect.stringMatching(/^fresh\n\n./)]);
  });

  it("does not send an unknown write again, even under a new call id", async () => {
    const run = vi.fn(down);
    const identity = ({ id }, { context }) => `${context.tenant}/${id}`;
    const declare = { pay: { effect: "write", identity } };
    const turns = [[call("pay")], [call("pay", undefined, "call_2")]];
    const told = await converse([own("pay", run)], turns, { declare, context: { tenant: "acme" } });

    expect(run).toHaveBeenCalledOnce();
    expect(told[1]).toContain("this request was not sent");
  });

  it("sends a write whose call id was used in an earlier turn", async () => {
    const run = vi.fn(() => "paid");
    const tool = belayTool({ name: "pay", effect: "write", run });
    const turn = [call("pay")];
    await traceAgent({ name: "agent", sessionId: "s1" }, async () => {
      await converse([tool], driver.refusesReusedIds ? [turn] : [turn, turn]);
      await converse([tool], [turn]);
    });
    expect(run).toHaveBeenCalledTimes(driver.refusesReusedIds ? 2 : 3);
  });

  it.each(["Belay's", "a wrapped"])("passes an abort on to %s tool", async (kind) => {
    const caller = new AbortController();
    let seen;
    const hang = (signal) => {
      seen = signal;
      setTimeout(() => caller.abort());
      return new Promise(() => {});
    };
    const [tool, declare] =
      kind === "Belay's"
        ? [belayTool({ run: (_input, { signal }) => hang(signal) })]
        : [own("look", (_input, signal) => hang(signal)), { look: { effect: "read" } }];
    await expect(
      converse([tool], [[call("look")]], { declare, signal: caller.signal }),
    ).rejects.toThrow();

    await vi.waitFor(() => expect(seen.aborted).toBe(true));
    expect((await figures()).tools).toMatchObject([{ calls: 1, outcomes: { cancelled: 1 } }]);
  });

  it("refuses a declaration that has no effect", async () => {
    const declare = { look: { retry } };
    await expect(async () => converse([own("look", down)], [], { declare })).rejects.toThrow(
      "retry needs an effect",
    );
  });

  it.skipIf(library.includes("tool()"))("refuses a declaration of no such tool", async () => {
    const declare = { lok: { effect: "write" } };
    await expect(async () => converse([own("look", down)], [], { declare })).rejects.toThrow(
      '"lok" is declared',
    );
  });
});
