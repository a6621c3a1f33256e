import { afterEach, expect, it, vi } from "vitest";
import { log } from "./log.ts";

function watchLog() {
  const write = vi.spyOn(process.stderr, "write").mockReturnValue(true);
  return () => write.mock.calls.map(([line]) => JSON.parse(String(line)));
}

afterEach(() => {
  vi.restoreAllMocks();
  vi.useRealTimers();
});

it("writes an error's type, codes and frames, and nothing that it quotes", () => {
  const lines = watchLog();
  const cause = { originalCode: "23505", originalMessage: "MARKER", code: "MARKER text" };
  const error = Object.assign(new TypeError("MARKER\n    at MARKER"), {
    code: "P2010",
    meta: { driverAdapterError: { cause } },
  });
  log.error("Failed.", { error });
  log.error("Failed.", { error: "MARKER" });
  expect(lines()[0].error).toMatchObject({
    type: "TypeError",
    code: "P2010",
    cause: { code: "23505" },
  });
  expect(lines()[0].error.stack[0]).toContain("log.test.ts");
  expect(JSON.stringify(lines())).not.toContain("MARKER");
});

it("writes a message ten times a minute, and then counts the rest", () => {
  vi.useFakeTimers();
  const lines = watchLog();
  for (let n = 0; n < 1000; n++) log.warn("Again.");
  log.warn("Another.");
  expect(lines()).toHaveLength(11);
  vi.advanceTimersByTime(60_000);
  log.warn("Again.");
  expect(
    lines()
      .slice(11)
      .map(({ dropped }) => dropped),
  ).toEqual([990, undefined]);
});
