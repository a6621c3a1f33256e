import { expect, it } from "vitest";
import { empty, stale } from "../index.ts";
import { START } from "../test-support/harness.ts";
import { cachedTool, down } from "./test-support/cached-tool.ts";

const items = {
  wanted: (input) => input.ids,
  keyOf: (row) => row.id,
  narrow: (input, ids) => ({ ...input, ids }),
};
const priced =
  (price) =>
  ({ ids }) =>
    ids.map((id) => ({ id, price }));
const agesOf = ({ sources }) => sources.map(({ key, stale }) => [key, stale?.ageMs]);

it("serves items from different calls, each with its own age, and names the rest", async () => {
  const { ask, clock } = cachedTool({}, { items });
  await ask(priced(1), { ids: ["a", "b"] });
  await clock.advance(1000);
  await ask(priced(2), { ids: ["b"] });
  await clock.advance(1000);

  const result = await ask(down, { ids: ["a", "b", "c"] });

  expect(result).toMatchObject({ status: "partial", missing: ["c"], stale: { ageMs: 2000 } });
  expect(result.data.map(({ price }) => price)).toEqual([1, 2]);
  expect(agesOf(result)).toEqual([
    ["a", 2000],
    ["b", 1000],
  ]);
});

it("expires items one by one", async () => {
  const { ask, clock } = cachedTool({ maxAgeMs: 1000 }, { items });
  const rows = [{ id: "a" }, { id: "b" }];
  await ask(() => stale(rows, { asOf: [START - 600, START] }), { ids: ["a", "b"] });
  await clock.advance(500);

  expect((await ask(down, { ids: ["a", "b"] })).missing).toEqual(["a"]);
});

it("tells entries apart by the input's other fields", async () => {
  const { ask } = cachedTool({}, { items });
  await ask(priced(10), { ids: ["a"], currency: "EUR" });
  await ask(priced(12), { ids: ["a"], currency: "USD" });

  expect((await ask(down, { ids: ["a"], currency: "EUR" })).data[0].price).toBe(10);
  expect((await ask(down, { ids: ["a"], currency: "GBP" })).status).toBe("failed");
});

it("keeps every row of an item, and none that nobody asked for", async () => {
  const { ask } = cachedTool({}, { items });
  const offers = [
    { id: "a", price: 1 },
    { id: "a", price: 2 },
  ];
  await ask(() => [...offers, { id: "b" }], { ids: ["a"] });

  expect(await ask(down, { ids: ["a", "b"] })).toMatchObject({ data: offers, missing: ["b"] });
});

it("fills a gap as a supplement, and the gap does not erase the item", async () => {
  const { ask, clock } = cachedTool({ supplement: true }, { items });
  await ask(priced(1), { ids: ["a", "b"] });
  await clock.advance(1000);

  const result = await ask(() => [{ id: "a", price: 2 }], { ids: ["a", "b"] });

  expect(result.status).toBe("ok");
  expect(agesOf(result)).toEqual([
    ["a", undefined],
    ["b", 1000],
  ]);
});

it("clears only the items that an empty answer was about", async () => {
  const { ask } = cachedTool({}, { items });
  await ask(priced(1), { ids: ["a", "b"] });
  await ask(empty, { ids: ["a"] });

  expect((await ask(down, { ids: ["a", "b"] })).missing).toEqual(["a"]);
});
