import { describe, expect, it } from "vitest";
import { empty, partial, stale, weak } from "../index.ts";
import { chainOf, fails, START, story, virtualTime } from "../test-support/harness.ts";

const part = (data, completeness) => () => partial(data, { completeness });
const HOUR_MS = 3_600_000;

describe("the best answer", () => {
  it("is partial, and no failure, when it is incomplete but meets its threshold", async () => {
    const result = await chainOf([part("most", 0.99), () => "all"]).call({});
    expect(result).toMatchObject({
      status: "partial",
      data: "most",
      completeness: 0.99,
      failure: undefined,
    });
  });

  it("comes from the next strategy when the first is under its threshold", async () => {
    const result = await chainOf([part("some", 0.4), () => "all"]).call({});
    expect(result).toMatchObject({ status: "ok", data: "all", servedBy: "b" });
    expect(story(result)).toEqual(["a partial partial", "b ok"]);
  });

  it("is never replaced by a failure", async () => {
    const result = await chainOf([part("some", 0.4), fails(400)]).call({});
    expect(result).toMatchObject({ status: "partial", data: "some", failure: { mode: "partial" } });
  });

  it("is the most complete, even when a later one was accepted", async () => {
    const strict = { run: part("more", 0.8), minCompleteness: 0.9 };
    expect(await chainOf([strict, part("less", 0.6)]).call({})).toMatchObject({
      data: "more",
      servedBy: "a",
    });
  });

  it("is the freshest among equals, and then the earliest", async () => {
    const aged = (data, asOf) => () => stale(partial(data, { completeness: 0.3 }), { asOf });
    const tool = chainOf([aged("old", 1000), aged("newer", 2000), aged("as new", 2000)]);
    expect((await tool.call({})).data).toBe("newer");
  });

  it("is ok with its age when it is complete but old", async () => {
    virtualTime();
    const asOf = new Date(START - HOUR_MS);
    const result = await chainOf([() => stale(1, { asOf })]).call({});
    expect(result).toMatchObject({ status: "ok", stale: { asOf, ageMs: HOUR_MS } });
  });

  it("is never data past maxAgeMs", async () => {
    virtualTime();
    const result = await chainOf([() => stale(1, { asOf: START - HOUR_MS })], {
      maxAgeMs: 1000,
    }).call({});
    expect(result).toMatchObject({ status: "failed", failure: { type: "too_old" } });
  });

  it("is not taken from a strategy that misdates or mismeasures it", async () => {
    const result = await chainOf([() => stale(1, { asOf: undefined }), part(1, 80)]).call({});
    expect(result.attempts.map(({ failure }) => failure.message)).toEqual([
      "stale(): asOf is not a date: undefined",
      "partial(): completeness must be from 0 to 1, not 80.",
    ]);
  });
});

describe("a tool's own merge", () => {
  const merge = (earlier, later) => partial({ ...later, ...earlier }, { completeness: 0.7 });

  it("joins incomplete answers, and the threshold applies to the whole", async () => {
    const tool = chainOf([part({ x: 1 }, 0.4), part({ x: 2, y: 2 }, 0.4), () => "unused"], {
      merge,
    });
    expect(await tool.call({})).toMatchObject({
      status: "partial",
      data: { x: 1, y: 2 },
      completeness: 0.7,
    });
  });

  it("does not make two partial answers whole unless it says so", async () => {
    const tool = chainOf([part([1], 0.3), part([2], 0.4)], { merge: (a, b) => [...a, ...b] });
    expect(await tool.call({})).toMatchObject({
      status: "partial",
      data: [1, 2],
      completeness: 0.4,
    });
  });
});

describe("an answer is never taken for better than it says", () => {
  it("when its completeness is null, as parsed JSON may be", async () => {
    const result = await chainOf([part("some", null)]).call({});
    expect(result).toMatchObject({ status: "partial", completeness: 0.5 });
  });

  it("when it found nothing in the part that it could check", async () => {
    const halfChecked = () => partial(empty(), { completeness: 0.5 });
    expect(await chainOf([halfChecked]).call({})).toMatchObject({
      status: "failed",
      failure: { mode: "partial" },
    });
    expect((await chainOf([halfChecked, () => "found"]).call({})).data).toBe("found");
  });

  it("when a second wrapper says less against it than the first", async () => {
    const older = stale(["a", "b"], { asOf: [START - HOUR_MS, START + HOUR_MS] });
    const run = () =>
      partial(partial(stale(older, { asOf: START }), { completeness: 0.6 }), { completeness: 1 });
    expect(await chainOf([run]).call({})).toMatchObject({
      completeness: 0.6,
      stale: { asOf: new Date(START - HOUR_MS) },
    });
  });

  it("when the tool's merge calls it old or weak", async () => {
    const merge = (a, b) => weak(stale(a + b, { asOf: START }), { owner: "Sales" });
    expect(await chainOf([part("a", 0.1), () => "b"], { merge }).call({})).toMatchObject({
      stale: { asOf: new Date(START) },
      weakGrounding: { owner: "Sales" },
    });
  });
});
