/** Three weeks of an agent's runs, in which a tool gets worse, and an outage just now. */
import { defineAgent, defineTool, partial, runAgent, sendFeedback, sleep, stale } from "@belay/sdk";
import { startTracing } from "@belay/sdk/node";
import { scriptedModel, useVirtualClock } from "@belay/sdk/testing";

const HOUR_MS = 3_600_000;
const RUNS = 170;
const RUNS_IN_OUTAGE = 8;

// A stack would name this machine's folders.
Error.stackTraceLimit = 0;
const tracing = startTracing({ serviceName: "shop", environment: "production", release: "2.4.0" });
const failure = (status) => Object.assign(new Error(`The API answered ${status}.`), { status });
let run = 0;

const price = defineTool({
  name: "get_price",
  effect: "read",
  strategies: [
    {
      name: "api",
      timeoutMs: 2000,
      retry: { attempts: 2 },
      breaker: false,
      async run({ id }, { signal }) {
        await sleep(run % 17 === 0 ? 5000 : 40 + run, signal);
        if (run >= RUNS || run % (run < RUNS / 2 ? 30 : 2) === 1) throw failure(503);
        return run % 11 === 0 ? partial({ id }, { completeness: 0.8 }) : { id, price: 19.5 };
      },
    },
    { name: "partner", when: () => false, run: () => ({}) },
    {
      name: "snapshot",
      run({ id }) {
        if (run >= RUNS || run % 34 === 0) throw failure(400);
        return stale({ id, price: 19 }, { asOf: clock.now() - HOUR_MS });
      },
    },
  ],
});

function reply({ messages }) {
  const usage = { inputTokens: 120 + run, outputTokens: 20 };
  if (messages.some(({ role }) => role === "tool")) return { text: "It costs 19 €.", usage };
  return { toolCalls: [{ name: "get_price", arguments: { id: `SKU-${run}` } }], usage };
}

const flaky = (request) => (run % 13 === 0 ? { error: failure(529) } : reply(request));
const agent = defineAgent({
  name: "pricer",
  models: [
    { model: scriptedModel(flaky, { name: "large" }), retry: { attempts: 1 } },
    scriptedModel(reply, { name: "small" }),
  ],
  tools: [price],
  check: (_output, { calls }) => calls.length > 0,
});

const nowMs = Date.now();
const clock = useVirtualClock({ start: nowMs - (3 * RUNS + 3) * HOUR_MS });
for (; run < RUNS + RUNS_IN_OUTAGE; run++) {
  const startMs = run < RUNS ? clock.now() + 3 * HOUR_MS : nowMs - 180_000;
  await clock.advance(Math.max(0, startMs - clock.now()));
  const who = { sessionId: `session-${run >> 2}`, userId: `user-${run % 3}`, tags: ["web"] };
  const { traceId } = await clock.run(runAgent(agent, { input: `Price of SKU-${run}?`, ...who }));
  if (run % 40 === 0) sendFeedback({ traceId, success: run % 80 === 0, comment: "Größe ✓" });
}
await tracing.shutdown({ timeoutMs: 60_000 });
