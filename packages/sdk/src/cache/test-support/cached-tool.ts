import { defineTool, lastGood } from "../../index.ts";
import { fails, virtualTime } from "../../test-support/harness.ts";

export const down = fails(503);

export const toolOf = (strategies, settings = {}) =>
  defineTool({ name: "lookup", effect: "read", strategies, ...settings });

/** A source and then a cache. `ask(run, input, context)` makes a call that `run` answers. */
export function cachedTool(options = {}, settings = {}) {
  const clock = virtualTime();
  let source;
  const tool = toolOf(
    [
      { name: "a", run: (input) => source(input), retry: { attempts: 1 }, breaker: false },
      lastGood({ scope: "shared", ...options }),
    ],
    settings,
  );
  async function ask(run, input = {}, context = undefined) {
    source = run;
    const result = await clock.run(tool.call(input, { context }));
    await clock.advance(0);
    return result;
  }
  return { ask, clock };
}
