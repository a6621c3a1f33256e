import { describe, expect, it } from "vitest";
import { defineTool, empty, ToolError } from "../index.ts";
import { chainOf, fails, inTurn, START, story, virtualTime } from "../test-support/harness.ts";

describe("strategies in order", () => {
  it("stops at the first that answers", async () => {
    const result = await chainOf([() => "first", () => "second"]).call({});
    expect(result).toMatchObject({ status: "ok", data: "first", servedBy: "a", completeness: 1 });
    expect(story(result)).toEqual(["a ok"]);
  });

  it("lets a one-strategy tool give run and its settings directly", async () => {
    const clock = virtualTime();
    const tool = defineTool({ name: "t", effect: "read", retry: { attempts: 2 }, run: fails(503) });
    expect(story(await clock.run(tool.call({})))).toEqual(
      Array(2).fill("primary failed transient"),
    );
  });

  it("moves on at once from a permanent failure, thrown or rejected", async () => {
    const throws = () => JSON.parse("{");
    const result = await chainOf([fails(400), throws, () => 3]).call({});
    expect(story(result)).toEqual(["a failed permanent", "b failed permanent", "c ok"]);
  });

  it("keeps every cause when all fail", async () => {
    const result = await chainOf([fails(400), fails(404)]).call({});
    expect(result).toMatchObject({ status: "failed", completeness: 0, failure: { status: 404 } });
    expect(result.attempts.map(({ failure }) => failure.cause.status)).toEqual([400, 404]);
  });

  it("does not get round a broken business rule with a fallback", async () => {
    const refuses = () => Promise.reject(new ToolError("The account is closed."));
    expect(story(await chainOf([refuses, () => 1]).call({}))).toEqual(["a failed permanent"]);
  });

  it("hands the caller's context to each strategy", async () => {
    const tool = chainOf([(_, { context }) => context.tenant]);
    expect(await tool.call({}, { context: { tenant: "acme" } })).toMatchObject({ data: "acme" });
  });
});

describe("retries", () => {
  const waits = (result) => result.attempts.map(({ backoffMs }) => backoffMs);

  it("makes three attempts by default, with a doubling wait under full jitter", async () => {
    const clock = virtualTime({ jitter: 0.5 });
    expect(waits(await clock.run(chainOf([fails(503)]).call({})))).toEqual([0, 500, 1000]);
    expect(clock.monotonic()).toBe(1500);
  });

  it("caps the wait at 30 s", async () => {
    const clock = virtualTime({ jitter: 0.5 });
    const tool = chainOf([{ run: fails(503), retry: { attempts: 8 } }], { budgetMs: 600_000 });
    expect(waits(await clock.run(tool.call({}))).slice(5)).toEqual([8000, 15_000, 15_000]);
  });

  it.each([
    ["seconds", "4"],
    ["a date", new Date(START + 4000).toUTCString()],
  ])("waits for a Retry-After given as %s", async (_, value) => {
    const clock = virtualTime();
    const tool = chainOf([inTurn(fails(429, { "retry-after": value }), () => 1)]);
    expect(story(await clock.run(tool.call({})))).toEqual(["a failed rate_limited", "a ok"]);
    expect(clock.monotonic()).toBe(4000);
  });

  it("moves on at once when Retry-After does not fit the budget", async () => {
    const clock = virtualTime();
    const tool = chainOf([fails(429, { "retry-after": "30" }), () => 1]);
    const result = await clock.run(tool.call({}));
    expect(story(result)).toEqual(["a failed rate_limited", "b ok"]);
    expect(result.attempts[0].failure.retryAfterMs).toBe(30_000);
    expect(clock.monotonic()).toBe(0);
  });

  it("retries a timeout only when asked to", async () => {
    const clock = virtualTime();
    const asked = { run: fails(408), retry: { attempts: 2, on: ["timeout"] } };
    const result = await clock.run(chainOf([fails(408), asked]).call({}));
    expect(result.attempts.map(({ strategy }) => strategy)).toEqual(["a", "b", "b"]);
  });
});

describe("an empty answer", () => {
  it("is neither retried nor passed to a fallback", async () => {
    const result = await chainOf([empty, () => 1]).call({});
    expect(result).toMatchObject({ status: "empty", servedBy: "a", completeness: 1 });
    expect(story(result)).toEqual(["a empty"]);
  });

  it("can be what a 404 means", async () => {
    const result = await chainOf([{ run: fails(404), onNotFound: "empty" }, () => 1]).call({});
    expect(result.status).toBe("empty");
  });

  it("can mean try the next", async () => {
    const result = await chainOf([{ run: empty, onEmpty: "next" }, () => 1]).call({});
    expect(story(result)).toEqual(["a empty", "b ok"]);
  });

  it("that was passed on is believed only if every source could be checked", async () => {
    const miss = { run: empty, onEmpty: "next" };
    expect((await chainOf([miss, miss]).call({})).status).toBe("empty");
    expect((await chainOf([miss, fails(400)]).call({})).status).toBe("failed");
    expect((await chainOf([fails(400), miss]).call({})).status).toBe("failed");
  });
});

it("retries a 429 Response on the virtual clock, unless its body says that the quota is spent", async () => {
  const clock = virtualTime();
  const refuses = (body) => chainOf([() => new Response(body, { status: 429 })]).call({});
  expect((await clock.run(refuses("Slow down."))).attempts).toHaveLength(3);
  expect(story(await clock.run(refuses("insufficient_quota")))).toEqual(["a failed permanent"]);
  expect(clock.pendingTimers).toBe(0);
});
