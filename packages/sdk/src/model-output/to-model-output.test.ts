import { describe, expect, it, onTestFinished } from "vitest";
import { empty, partial, readMore, stale, ToolError, toModelOutput, weak } from "../index.ts";
import { chainOf, fails, hangs, START, tracedSpans, virtualTime } from "../test-support/harness.ts";
import { isolateWrites } from "../testing/index.ts";

const items = { wanted: (ids) => ids, keyOf: (id) => id, narrow: (_, ids) => ids };
const range = (length) => Array.from({ length }, (_, index) => index);

async function told(strategies, settings = {}, input = {}) {
  return toModelOutput(await virtualTime().run(chainOf(strategies, settings).call(input)));
}

describe("the model is told", () => {
  it("of an error that a strategy returned as a failure, without its text", async () => {
    const error = Object.assign(new Error("Refused"), { address: "db.internal" });
    const output = await told([() => Promise.reject(error).catch((caught) => caught)]);
    expect(output.status).toBe("failed");
    expect(JSON.stringify(output)).not.toContain("db.internal");
  });

  it("a ToolError's text, also when an earlier strategy gave some data", async () => {
    const output = await told([
      () => partial("some", { completeness: 0.1 }),
      () => Promise.reject(new ToolError("The rest is under embargo.")),
    ]);
    expect(output.instructions).toContain("The rest is under embargo.");
  });

  it("nothing of a failure being lasting, while a breaker keeps another source out", async () => {
    const primary = { run: fails(503), retry: { attempts: 1 }, breaker: { failures: 1 } };
    const tool = chainOf([primary, fails(400)]);
    await tool.call({});
    expect(toModelOutput(await tool.call({})).instructions).not.toContain("will fail again");
  });

  it("only the data when that is whole and current", async () => {
    expect(await told([() => ({ at: new Date(0), id: 7n })])).toEqual({
      status: "ok",
      data: { at: "1970-01-01T00:00:00.000Z", id: "7" },
    });
  });

  it("what is missing, even 1%", async () => {
    const { status, instructions } = await told([() => range(99)], { items }, range(100));
    expect(status).toBe("partial");
    expect(instructions).toContain("nothing could be retrieved for 1 of 100 items (99)");
  });

  it("a share that never rounds up to the whole", async () => {
    expect((await told([() => partial(1, { completeness: 0.999 })])).instructions).toContain(
      "about 99%",
    );
  });

  it("the age of stale data, even when that is complete", async () => {
    expect(await told([() => stale(1, { asOf: START - 3 * 3_600_000 })])).toMatchObject({
      status: "ok",
      instructions: expect.stringContaining("it is 3 hours old (as of 2026-03-02T09:00:00.000Z)"),
    });
  });

  it("which items are stale when only some are", async () => {
    const snapshot = { run: (ids) => stale(ids, { asOf: START - 120_000 }), supplement: true };
    const { instructions } = await told([() => ["a"], snapshot], { items }, ["a", "b"]);
    expect(instructions).toContain('The data for "b" is not live: it is 2 minutes old');
  });

  it("every warning that applies", async () => {
    const run = () =>
      weak(stale(partial(1, { completeness: 0.6 }), { asOf: START }), { owner: "Legal" });
    expect((await told([run])).instructions).toMatch(
      /incomplete.*not live.*weakly.*Legal can answer/,
    );
  });

  it("that nothing was found, which is not a failure", async () => {
    expect(await told([empty])).toEqual({
      status: "empty",
      instructions: expect.stringContaining("found nothing"),
    });
  });

  it("how old the word is that there is nothing", async () => {
    const run = () => stale(empty(), { asOf: START - 86_400_000 });
    expect((await told([run])).instructions).toMatch(/found nothing.*24 hours old/);
    expect((await told([run], { maxAgeMs: 1000 })).status).toBe("failed");
  });

  it("what could not be checked, and not to answer from memory, with no raw error", async () => {
    const output = await told([fails(500)], { items }, ["a", "b"]);
    expect(output.instructions).toMatch(/"a", "b" could not be checked.*Do not answer from memory/);
    expect(JSON.stringify(output)).not.toMatch(/upstream|500|\.ts/);
  });

  it.each([
    [[fails(503), hangs], true],
    [[fails(429, { "retry-after": "600" })], true],
    [[fails(400)], false],
    [[fails(400), fails(503)], false],
    [[fails(503), fails(400)], false],
  ])("that a failure is temporary only if it is (%#)", async (strategies, isTemporary) => {
    expect((await told(strategies)).instructions.includes("temporary")).toBe(isTemporary);
  });

  it("an error that was written for it", async () => {
    const cause = new Error("row 7 of ledger.internal");
    const run = () => Promise.reject(new ToolError("Refunds stop after 30 days.", { cause }));
    const { instructions } = await told([run]);
    expect(instructions).toContain("Refunds stop after 30 days.");
    expect(instructions).not.toContain("ledger");
  });

  it.each([
    [fails(422), "failed", "was not carried out"],
    [fails(500), "unknown", "It is not known whether"],
  ])("not to claim success for a write (%#)", async (run, status, wording) => {
    onTestFinished(isolateWrites().restore);
    const output = await told([run], { effect: "write" });
    expect(output).toEqual({ status, instructions: expect.stringContaining(wording) });
    expect(output.instructions).toContain("Do not say or imply that it succeeded");
  });

  it("the tool's own words where it has them", async () => {
    const messages = {
      partial: "Half only.",
      stale: ({ tool }, standard) => `${tool}: ${standard.slice(0, 21)}.`,
    };
    const { instructions } = await told([() => stale(partial(1), { asOf: START })], { messages });
    expect(instructions).toBe("Half only. lookup: This data is not live.");
  });

  it.each([
    ["a stream", () => new Response("body").body],
    ["an iterator", () => new Set([1]).values()],
  ])("nothing, rather than {}, when a tool returns %s", async (_, run) => {
    await expect(told([run])).rejects.toThrow("Return what it yields");
  });

  it("nothing, and the developer is, when a tool returns a Response unread", async () => {
    await expect(told([() => new Response("body")])).rejects.toThrow("Return its body");
  });
});

describe("a large result", () => {
  async function readAll(data, wrap = (answer) => answer) {
    const first = await told([() => wrap(data)], { maxOutputChars: 100 });
    const rest = [];
    for (let page = 2; page <= first.cut.pages; page++) {
      rest.push(
        toModelOutput(await readMore.callJson(JSON.stringify({ handle: first.cut.handle, page })))
          .data,
      );
    }
    return { first, rest, pages: [first.data, ...rest.map(({ content }) => content)] };
  }

  it("is cut at 20,000 characters by default, and marked", async () => {
    expect((await told([() => "x".repeat(20_000)])).cut).toBeUndefined();
    expect(await told([() => "x".repeat(20_001)])).toMatchObject({
      data: "x".repeat(20_000),
      instructions: expect.stringMatching(/cut: this is page 1 of 2.*read_more/),
    });
  });

  it("is paged between the elements of an array", async () => {
    const { pages } = await readAll(range(200));
    expect(pages.flat()).toEqual(range(200));
    expect(Math.max(...pages.map((page) => JSON.stringify(page).length))).toBeLessThanOrEqual(100);
  });

  it("is paged as text otherwise, never inside a character", async () => {
    const data = { note: "🙂".repeat(150) };
    const { pages } = await readAll(data);
    expect(JSON.parse(pages.join(""))).toEqual(data);
    expect(pages.every((page) => page.isWellFormed())).toBe(true);
  });

  it("carries its warnings on every page", async () => {
    const { rest } = await readAll(range(100), (data) => stale(data, { asOf: START }));
    expect(rest.filter(({ instructions }) => !instructions.includes("not live"))).toEqual([]);
    expect(rest.at(-1).instructions).toContain("last page");
  });

  it("has the same handle on its span", async () => {
    const spans = tracedSpans();
    const { first } = await readAll(range(100));
    expect(spans[1].attributes["belay.model_output"]).toContain(first.cut.handle);
  });

  it("is forgotten once much more has been cut, and the model is told what to do", async () => {
    const { first } = await readAll(range(100));
    expect((await readMore.call({ handle: first.cut.handle, page: 99 })).problems[0].field).toBe(
      "page",
    );
    await told([() => "x".repeat(16_000_000)]);
    const { problems } = await readMore.call({ handle: first.cut.handle, page: 2 });
    expect(problems[0].message).toContain("make the original call again");
  });
});
