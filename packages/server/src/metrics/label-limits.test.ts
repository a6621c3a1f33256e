import { expect, test } from "vitest";
import { LabelLimits, MAX_PROJECTS, MAX_STRATEGIES } from "./label-limits.ts";

test("past the limit new projects are other, and known ones keep their name", () => {
  const limits = new LabelLimits();
  const names = Array.from({ length: MAX_PROJECTS * 2 }, (_, n) => limits.project(`p${n}`));
  expect(new Set(names).size).toBe(MAX_PROJECTS + 1);
  expect([names.at(-1), limits.project("p0")]).toEqual(["_other", "p0"]);
});

test("past the limit new tools and strategies are other, and known ones keep their name", () => {
  const limits = new LabelLimits();
  for (let n = 0; n < MAX_STRATEGIES; n++) limits.strategy("shop", `tool${n}`, "api");
  const labels = (tool, strategy) => Object.values(limits.strategy("shop", tool, strategy));
  expect(labels("tool0", "api")).toEqual(["shop", "tool0", "api"]);
  expect(labels("tool0", "cache")).toEqual(["shop", "other", "other"]);
  expect(labels("new", "api")).toEqual(["shop", "other", "other"]);
});
