import { expect, test } from "vitest";
import { reviewOf } from "./test-support/memory-source.ts";
import { CLUSTERINGS, drawCalls } from "./test-support/traffic.ts";

const PAIRS = 200;
const TOOLS = 20;
const SLOW = { timeout: 300_000 };

const kinds = Object.values(CLUSTERINGS).slice(1);

test("at most 5% of like weeks show anything, however trouble clusters", SLOW, async () => {
  let alarms = 0;
  for (let pair = 0; pair < PAIRS; pair++) {
    const tools = Array.from({ length: TOOLS }, (_, tool) => {
      // As in a real project, a few tools take most of the calls.
      const calls = Math.max(200, 2000 / (tool + 1));
      const traffic = { ...kinds[(pair + tool) % kinds.length], calls };
      return [`tool_${tool}`, drawCalls(pair * TOOLS + tool, traffic)];
    });
    const { findings } = await reviewOf(Object.fromEntries(tools));
    if (findings.length > 0) alarms++;
  }
  expect(alarms / PAIRS).toBeLessThanOrEqual(0.05);
});

test("a doubling of 5% at 2,000 calls is found 95% of the time among 20 tools", SLOW, async () => {
  // They are there to be corrected for, which does not depend on their size.
  const others = Array.from({ length: TOOLS - 1 }, (_, tool) => [
    `tool_${tool}`,
    drawCalls(tool, { calls: 20 }),
  ]);
  let found = 0;
  for (let pair = 0; pair < PAIRS; pair++) {
    const levelsOn = (day) => ({ failure: day < 7 ? 0.05 : 0.1 });
    const stock = drawCalls(TOOLS + pair, { levelsOn });
    const { findings } = await reviewOf({ ...Object.fromEntries(others), stock });
    if (findings.some(({ id }) => id === "regression:failure_rate:stock")) found++;
  }
  expect(found / PAIRS).toBeGreaterThanOrEqual(0.95);
});
