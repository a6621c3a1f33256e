import { afterEach, beforeEach, expect, it, vi } from "vitest";
import { Progress } from "./progress.ts";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

function show(isTTY, seconds) {
  const written = [];
  const write = (text) => written.push(text);
  const clearLine = () => write("<clear>");
  const progress = new Progress({ isTTY, columns: 10, write, clearLine, cursorTo() {} });
  for (let second = 1; second <= seconds; second++) {
    vi.advanceTimersByTime(1000);
    progress.update(() => `a long name: ${second}`);
  }
  progress.clear();
  return written;
}

it("rewrites one line that fits a terminal, and leaves nothing behind", () => {
  expect(show(true, 2)).toEqual(["g name: 1", "<clear>", "g name: 2", "<clear>"]);
});

it("writes a line to a log every ten seconds", () => {
  expect(show(false, 25)).toEqual(["a long name: 10\n", "a long name: 20\n"]);
});
