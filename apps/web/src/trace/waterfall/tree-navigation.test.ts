import { expect, test } from "vitest";
import { keyAction, visibleRows } from "./tree-navigation.ts";

const rows = Object.entries({ run: 0, call: 1, first: 2, second: 2, chat: 1 }).map(
  ([key, depth]) => ({ key, depth }),
);

test("collapsing a row hides its descendants and nothing else", () => {
  const visible = visibleRows(rows, new Set(["call"]));
  expect(visible.map(({ row, expanded }) => [row.key, expanded])).toEqual([
    ["run", true],
    ["call", false],
    ["chat", undefined],
  ]);
});

test("left closes an open row, and from any other goes to the parent", () => {
  const visible = visibleRows(rows, new Set());
  expect([1, 3, 4].map((index) => keyAction("ArrowLeft", visible, index))).toEqual([
    "toggle",
    1,
    0,
  ]);
});

test("right opens a closed row, enters an open one and stays on a leaf", () => {
  const visible = visibleRows(rows, new Set(["call"]));
  expect([1, 0, 2].map((index) => keyAction("ArrowRight", visible, index))).toEqual([
    "toggle",
    1,
    2,
  ]);
});
