import { describe, expect, it, vi } from "vitest";
import { empty, lastGood, partial, stale } from "../index.ts";
import {
  after,
  chainOf,
  fails,
  inTurn,
  START,
  story,
  virtualTime,
} from "../test-support/harness.ts";

const items = {
  wanted: ({ ids }) => ids,
  keyOf: ({ id }) => id,
  narrow: (input, ids) => ({ ...input, ids }),
};
const rows = (from, ...ids) => ids.map((id) => ({ id, from }));
const itemTool = (strategies) => chainOf(strategies, { items });

describe("completeness with items", () => {
  it("counts distinct wanted keys, whatever repeats, strays or gaps an answer has", async () => {
    const tool = itemTool([() => [...rows("a", 2, 2, 9), null, ...rows("a", "1")]]);
    expect(await tool.call({ ids: [1, 1, 2, 3, 4] })).toMatchObject({
      status: "partial",
      completeness: 0.5,
      missing: [3, 4],
      data: rows("a", "1", 2),
    });
  });

  it("keeps different rows of one key", async () => {
    const offers = [...rows("x", 1), ...rows("y", 1)];
    expect(await itemTool([() => offers]).call({ ids: [1] })).toMatchObject({
      status: "ok",
      data: offers,
    });
  });

  it("is whole when nothing is wanted", async () => {
    expect(await itemTool([() => []]).call({ ids: [] })).toMatchObject({ status: "ok", data: [] });
  });

  it("names every key as missing when all strategies fail", async () => {
    const result = await itemTool([fails(400), () => ({ not: "an array" })]).call({ ids: [1, 2] });
    expect(result).toMatchObject({ status: "failed", missing: [1, 2] });
    expect(result.failure.message).toContain("must return an array");
  });

  it("fails the call, and does not reject, when `wanted` throws", async () => {
    expect(await itemTool([() => []]).call({})).toMatchObject({
      status: "failed",
      failure: { mode: "permanent" },
    });
  });
});

describe("merging", () => {
  it("lets the earlier tier win, and holds the threshold against the whole", async () => {
    const third = vi.fn();
    const tool = itemTool([
      () => rows("a", 1),
      { run: () => rows("b", 1, 2), minCompleteness: 0.75 },
      third,
    ]);
    const second = itemTool([
      () => rows("a", 1),
      { run: () => rows("b", 2, 3), minCompleteness: 0.75 },
      third,
    ]);

    expect((await second.call({ ids: [1, 2, 3, 4] })).completeness).toBe(0.75);
    expect(third).not.toHaveBeenCalled();
    expect((await tool.call({ ids: [1, 2, 3, 4] })).data).toEqual([
      ...rows("a", 1),
      ...rows("b", 2),
    ]);
    expect(third).toHaveBeenCalledOnce();
  });

  it("asks a supplement only for what is missing, although the threshold was met", async () => {
    virtualTime();
    const paid = vi.fn();
    const warehouse = vi.fn(({ ids }) => stale(rows("c", ...ids), { asOf: START - 1000 }));
    const tool = itemTool([
      () => rows("a", 1, 2, 3, 4),
      paid,
      { run: warehouse, supplement: true },
    ]);
    const result = await tool.call({ ids: [1, 2, 3, 4, 5], currency: "EUR" });

    expect(paid).not.toHaveBeenCalled();
    expect(warehouse.mock.calls[0][0]).toEqual({ ids: [5], currency: "EUR" });
    expect(result).toMatchObject({ status: "ok", servedBy: "a", stale: { ageMs: 1000 } });
    expect(result.sources.slice(3)).toEqual([
      { key: 4, strategy: "a", stale: undefined },
      { key: 5, strategy: "c", stale: { asOf: new Date(START - 1000), ageMs: 1000 } },
    ]);
    expect(result.attempts.map(({ completeness }) => completeness)).toEqual([0.8, 1]);
  });

  it("tries each supplement while keys are missing, and none once all are there", async () => {
    const supplement = (run) => ({ run, supplement: true });
    const tool = itemTool([
      () => rows("a", 1),
      ...[fails(400), empty, () => rows("d", 2), vi.fn()].map(supplement),
    ]);
    expect(story(await tool.call({ ids: [1, 2] }))).toEqual([
      "a partial",
      "b failed permanent",
      "c empty",
      "d ok",
    ]);
  });

  it("drops only the items that are too old", async () => {
    virtualTime();
    const run = () => stale(rows("a", 1, 2), { asOf: [START - 5000, START - 10] });
    const result = await itemTool([{ run, maxAgeMs: 1000 }]).call({ ids: [1, 2] });
    expect(result).toMatchObject({ missing: [1], stale: { ageMs: 10 } });
  });
});

describe("continuation tokens", () => {
  const pageOfOne = (_, { continuation = "1" }) =>
    partial(rows("a", Number(continuation)), { continuation: String(Number(continuation) + 1) });

  it("are followed, past the threshold, until the result is whole", async () => {
    const result = await itemTool([{ run: pageOfOne, maxPages: 10 }]).call({ ids: [1, 2, 3] });
    expect(result).toMatchObject({
      status: "ok",
      data: rows("a", 1, 2, 3),
      continuation: undefined,
    });
    expect(result.attempts).toHaveLength(3);
  });

  it("are handed back when they are not followed, or maxPages is reached", async () => {
    const ids = [1, 2, 3];
    expect((await itemTool([pageOfOne]).call({ ids })).continuation).toBe("2");
    expect((await itemTool([{ run: pageOfOne, maxPages: 2 }]).call({ ids })).continuation).toBe(
      "3",
    );
  });

  it("are followed only within the budget, and what came is kept", async () => {
    const clock = virtualTime();
    const tool = itemTool([{ run: after(4000, pageOfOne), maxPages: 10 }]);
    expect(await clock.run(tool.call({ ids: [1, 2, 3] }))).toMatchObject({
      status: "partial",
      missing: [3],
    });
    expect(clock.monotonic()).toBe(10_000);
  });

  it("survive the retry of a page", async () => {
    const clock = virtualTime();
    const tool = itemTool([{ run: inTurn(pageOfOne, fails(503), pageOfOne), maxPages: 10 }]);
    expect((await clock.run(tool.call({ ids: [1, 2] }))).data).toEqual(rows("a", 1, 2));
  });

  it.each([null, ""])("end at %j, which is how many APIs mark the last page", async (last) => {
    const run = () => partial(["only"], { continuation: last });
    const tool = chainOf([{ run, maxPages: 5 }], { merge: (a, b) => [...a, ...b] });
    expect(await tool.call({})).toMatchObject({ data: ["only"], continuation: undefined });
  });

  it("are followed past a page with nothing on it", async () => {
    const run = inTurn(
      () => partial(empty(), { continuation: "t" }),
      () => rows("a", 1),
    );
    expect((await itemTool([{ run, maxPages: 2 }]).call({ ids: [1] })).data).toEqual(rows("a", 1));
  });

  it("work with a tool's own merge", async () => {
    const run = (_, { continuation }) =>
      continuation ? ["last"] : partial(["first"], { continuation: "t" });
    const tool = chainOf([{ run, maxPages: 5 }], { merge: (a, b) => [...a, ...b] });
    expect(await tool.call({})).toMatchObject({ status: "ok", data: ["first", "last"] });
  });
});

describe("when keys have several rows, and a page ends after every key has one", () => {
  const firstPage = [...rows("x", 1), ...rows("y", 1), ...rows("x", 2)];
  const offers = (_, { continuation }) =>
    continuation ? rows("y", 2) : partial(firstPage, { continuation: "t" });
  const input = { ids: [1, 2] };

  it("the next page is still fetched", async () => {
    const result = await itemTool([{ run: offers, maxPages: 5 }]).call(input);
    expect(result).toMatchObject({ status: "ok", data: [...firstPage, ...rows("y", 2)] });
  });

  it("an empty next page shows that the result is whole", async () => {
    const result = await itemTool([{ run: inTurn(offers, empty), maxPages: 5 }]).call(input);
    expect(result).toMatchObject({ status: "ok", data: firstPage });
  });

  it("the result is partial if it is not, and is not cached as whole", async () => {
    const tool = itemTool([inTurn(offers, fails(400)), lastGood({ scope: "shared" })]);
    expect(await tool.call(input)).toMatchObject({
      status: "partial",
      data: firstPage,
      continuation: "t",
    });
    expect((await tool.call(input)).status).toBe("failed");
  });

  it("a supplement is asked for those keys too, and its whole answer wins", async () => {
    const run = ({ ids }) => rows("b", ...ids);
    const result = await itemTool([offers, { run, supplement: true }]).call({ ids: [1, 2, 3] });
    expect(result).toMatchObject({ status: "ok", data: rows("b", 1, 2, 3) });
  });
});
