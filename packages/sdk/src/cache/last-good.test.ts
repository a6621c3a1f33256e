import { describe, expect, it, onTestFinished, vi } from "vitest";
import { empty, lastGood, partial, stale, toModelOutput, weak } from "../index.ts";
import { hangs, START, story, virtualTime } from "../test-support/harness.ts";
import { cachedTool, down, toolOf } from "./test-support/cached-tool.ts";

const byTenant = { scope: (_input, { context }) => context };

describe("what is served", () => {
  it("is the last answer, with an age that serving it does not reset", async () => {
    const { ask, clock } = cachedTool();
    await ask(() => "first");
    await ask(() => "second");
    await clock.advance(60_000);
    await ask(down);
    await clock.advance(60_000);

    expect(await ask(down)).toMatchObject({
      status: "ok",
      data: "second",
      servedBy: "cache",
      stale: { asOf: new Date(START), ageMs: 120_000 },
    });
  });

  it("keeps the date of an answer that was already old, and its weak grounding", async () => {
    const { ask } = cachedTool();
    await ask(() => weak(stale("old", { asOf: START - 5000 }), { owner: "Billing" }));

    expect(await ask(down)).toMatchObject({
      stale: { ageMs: 5000 },
      weakGrounding: { owner: "Billing" },
    });
  });

  it("is never older than maxAgeMs, even if it was dated in the future", async () => {
    const { ask, clock } = cachedTool({ maxAgeMs: 1000 });
    await ask(() => stale("data", { asOf: START + 60_000 }));
    await clock.advance(999);
    expect((await ask(down)).status).toBe("ok");
    await clock.advance(1);
    expect((await ask(down)).status).toBe("failed");
  });

  it("answers the same input only, whatever the order of its keys", async () => {
    const { ask } = cachedTool();
    await ask(() => "data", { a: 1, b: new URL("http://shop.test/1") });

    expect((await ask(down, { b: new URL("http://shop.test/1"), a: 1 })).data).toBe("data");
    expect((await ask(down, { a: 1, b: new URL("http://shop.test/2") })).status).toBe("failed");
    expect((await ask(down, { a: "1", b: new URL("http://shop.test/1") })).status).toBe("failed");
  });

  it("does not mix up inputs that JSON cannot tell apart", async () => {
    silenceWarnings();
    const { ask } = cachedTool();
    await ask(() => "for Clerk", new URLSearchParams("user=clerk"));
    await ask(() => "unlimited", { limit: Infinity });

    expect((await ask(down, new URLSearchParams("user=auditor"))).status).toBe("failed");
    expect((await ask(down, { limit: null })).status).toBe("failed");
  });

  it("is out of reach of a caller who changes the data", async () => {
    const { ask } = cachedTool();
    (await ask(() => ({ tags: ["a"] }))).data.tags.push("from the source's caller");
    (await ask(down)).data.tags.push("from the cache's caller");

    expect((await ask(down)).data).toEqual({ tags: ["a"] });
  });

  it("is nothing after a miss, which the model reads as the source's failure", async () => {
    const result = await cachedTool().ask(down);

    expect(result).toMatchObject({ status: "failed", failure: { status: 503 } });
    expect(toModelOutput(result).status).toBe("failed");
  });
});

describe("what is kept", () => {
  it.each([
    ["a partial answer", partial("worse", { completeness: 0.9 })],
    ["an older answer", stale("worse", { asOf: START - 1 })],
    ["an older word that there is nothing", stale(empty(), { asOf: START - 1 })],
  ])("is not replaced by %s", async (_, worse) => {
    const { ask } = cachedTool();
    await ask(() => "good");
    await ask(() => worse);

    expect((await ask(down)).data).toBe("good");
  });

  it("is replaced by a stale answer that is newer", async () => {
    const { ask, clock } = cachedTool();
    await ask(() => "good");
    await clock.advance(10);
    await ask(() => stale("newer", { asOf: START + 5 }));

    expect(await ask(down)).toMatchObject({ data: "newer", stale: { ageMs: 5 } });
  });

  it("is cleared by an empty answer", async () => {
    const { ask } = cachedTool();
    await ask(() => "good");
    await ask(empty);

    expect((await ask(down)).status).toBe("failed");
  });

  it("is bounded, and the least recently used entry goes first", async () => {
    const { ask } = cachedTool({ maxEntries: 2 });
    await ask(() => "one", 1);
    await ask(() => "two", 2);
    await ask(down, 1);
    await ask(() => "three", 3);

    expect((await ask(down, 1)).data).toBe("one");
    expect((await ask(down, 2)).status).toBe("failed");
    expect((await ask(down, 3)).data).toBe("three");
  });

  it.each([
    ["Function", () => ({ reload() {} })],
    ["Response", () => new Response("body")],
    ["Money", () => [new (class Money {})()]],
  ])("leaves out data that holds a %s, and says so once", async (kind, run) => {
    const warn = silenceWarnings();
    const { ask } = cachedTool();

    expect((await ask(run)).status).toBe("ok");
    await ask(run);
    expect((await ask(down)).status).toBe("failed");
    expect(warn.mock.calls).toEqual([[expect.stringMatching(`"lookup".* ${kind} `)]]);
  });
});

describe("scopes", () => {
  it("never mix", async () => {
    const { ask } = cachedTool(byTenant);
    await ask(() => "Clerk's", {}, "clerk");
    await ask(() => "Zero's", {}, 0);
    await ask(empty, {}, "auditor");

    expect((await ask(down, {}, "clerk")).data).toBe("Clerk's");
    expect((await ask(down, {}, 0)).data).toBe("Zero's");
    expect((await ask(down, {}, "auditor")).status).toBe("failed");
  });

  it("keep tools, versions and shared entries apart in one store", async () => {
    const store = new Map();
    await cachedTool({ store }).ask(() => "data");
    const statusOf = async (options, settings, tenant) =>
      (await cachedTool({ store, ...options }, settings).ask(down, {}, tenant)).status;

    expect(await statusOf({}, {})).toBe("ok");
    expect(await statusOf({}, { name: "other" })).toBe("failed");
    expect(await statusOf({}, { version: 2 })).toBe("failed");
    expect(await statusOf(byTenant, {}, "shared")).toBe("failed");
    expect(await statusOf(byTenant, {}, "null")).toBe("failed");
  });

  it.each([undefined, null, "", " ", Number.NaN, { apiKey: "hunter2" }])(
    "store and serve nothing for %j",
    async (tenant) => {
      const store = new Map();
      const { ask } = cachedTool({ ...byTenant, store });

      expect((await ask(() => "data", {}, tenant)).status).toBe("ok");
      expect(store.size).toBe(0);
      const { message } = (await ask(down, {}, tenant)).attempts[1].failure;
      expect(message).toContain("must return a name or an id");
      expect(message).not.toContain("hunter2");
    },
  );
});

describe("a store in trouble", () => {
  const storeThat = (method) => ({ get: method, set: method, delete: method });
  const throws = () => {
    throw new Error("no store");
  };

  it.each([
    ["throws", throws],
    ["rejects", async () => throws()],
    ["hangs", hangs],
  ])("neither delays an answer nor blocks the next strategy when it %s", async (_, method) => {
    const { ask, clock } = cachedTool({ store: storeThat(method) });
    expect((await ask(() => "live")).data).toBe("live");
    expect(clock.now()).toBe(START);

    const cache = lastGood({ scope: "shared", store: storeThat(method) });
    const result = await clock.run(toolOf([cache, { name: "b", run: () => "next" }]).call({}));
    expect(result.data).toBe("next");
    expect(clock.now() - START).toBeLessThanOrEqual(1000);
  });

  it("is not sent an endless queue while it hangs, and is used again afterwards", async () => {
    const clock = virtualTime();
    const store = { ...storeThat(hangs), set: vi.fn(hangs) };
    const tool = toolOf([{ name: "a", run: () => "data" }, lastGood({ scope: "shared", store })]);
    const thousandCallsIn5s = async () => {
      store.set.mockClear();
      for (let id = 0; id < 1000; id++) await tool.call(id);
      await clock.advance(5000);
      return store.set.mock.calls.length;
    };

    expect(await thousandCallsIn5s()).toBe(1000);
    expect(await thousandCallsIn5s()).toBe(1);
    store.set.mockImplementation(() => true);
    expect(await thousandCallsIn5s()).toBeGreaterThan(990);
  });

  it("reads a value that is no entry as a miss", async () => {
    const { ask } = cachedTool({ store: storeThat(() => ({ asOfMs: START })) });

    expect(story(await ask(down))).toEqual(["a failed transient", "cache empty"]);
  });
});

it.each([
  [undefined, "scope must be"],
  [{ scope: "tenant" }, "scope must be"],
  [{ scope: "shared", maxAgeMs: Infinity }, "maxAgeMs must be"],
  [{ scope: "shared", maxEntries: 0 }, "maxEntries must be"],
  [{ scope: "shared", store: "redis://127.0.0.1" }, "store needs"],
])("refuses the options %j", (options, problem) => {
  expect(() => lastGood(options)).toThrow(problem);
});

it("does not take a bare function for a cache, or run it", () => {
  const run = vi.fn();

  expect(() => toolOf([run])).toThrow("a strategy is an object");
  expect(run).not.toHaveBeenCalled();
});

function silenceWarnings() {
  const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  return warn;
}
