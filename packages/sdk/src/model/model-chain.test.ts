import { describe, expect, it } from "vitest";
import { defineAgent, runAgent } from "../index.ts";
import { httpError, tracedSpans, virtualTime } from "../test-support/harness.ts";
import { scriptedModel } from "../testing/index.ts";

const OVERLOADED = Object.assign(new Error("Overloaded"), { type: "overloaded_error" });

/** An agent whose first model does this at every turn, and whose second answers. */
function failover(first, settings = {}) {
  const [clock, spans] = [virtualTime(), tracedSpans()];
  const model = first.generate ? first : scriptedModel(() => first, { name: "a" });
  const usage = { inputTokens: 7, outputTokens: 3 };
  const backup = scriptedModel(() => ({ text: "From b.", usage }), {
    name: "b",
    provider: "other",
  });
  const agent = defineAgent({
    name: "x",
    models: [{ model, retry: { attempts: 1 }, ...settings }, backup],
  });
  const deltas = [];
  const run = (options = {}) => clock.run(runAgent(agent, { input: "Hi", ...options }));
  const stream = () => run({ onText: (delta, { step }) => deltas.push(`${step}:${delta}`) });
  const attempts = () =>
    spans.flatMap(({ name, attributes }) =>
      name.startsWith("attempt")
        ? `${attributes["belay.strategy"]} ${attributes["belay.failure"] ?? "ok"}`
        : [],
    );
  return { clock, spans, model, deltas, run, stream, attempts };
}

it("retries and fails over, with the tokens on the chat span alone", async () => {
  const { run, spans, attempts } = failover({ error: httpError(529) }, { retry: { attempts: 2 } });
  expect((await run()).output).toBe("From b.");
  expect(attempts()).toEqual(["a transient", "a transient", "b ok"]);
  expect(spans.filter(({ attributes }) => "belay.tool" in attributes)).toEqual([]);
  expect(spans.filter(({ attributes }) => "gen_ai.usage.input_tokens" in attributes)).toMatchObject(
    [
      {
        name: "chat a",
        status: { code: 0 },
        attributes: { "gen_ai.response.model": "b", "gen_ai.provider.name": "other" },
      },
    ],
  );
});

it("shares a breaker between runs", async () => {
  const { run, model } = failover({ error: httpError(503) }, { breaker: { failures: 2 } });
  for (let runs = 0; runs < 4; runs++) await run();
  expect(model.requests).toHaveLength(2);
});

it("keeps the next model its turn when the run has little time left", async () => {
  const { run } = failover({ hang: true });
  expect((await run({ budget: { timeMs: 1000 } })).output).toBe("From b.");
});

it("fails over from a reply that is not one", async () => {
  const { run, spans } = failover({
    provider: "p",
    name: "a",
    generate: async () => ({ text: "Hi" }),
  });
  expect((await run()).output).toBe("From b.");
  expect(spans[0].status.message).toContain("needs `toolCalls`");
});

describe("a stream", () => {
  const streaming = (stream) => ({ provider: "p", name: "a", generate: () => {}, stream });

  it.each([
    [
      "an overload",
      "transient",
      streaming(async function* () {
        yield { type: "progress" };
        throw OVERLOADED;
      }),
    ],
    [
      "an early end",
      "transient",
      streaming(async function* () {
        yield { type: "progress" };
      }),
    ],
    ["silence", "timeout", { hang: true }],
  ])("fails over from %s before any text", async (_, mode, first) => {
    const { stream, deltas, attempts } = failover(first);
    await stream();
    expect(deltas).toEqual(["1:From ", "1:b."]);
    expect(attempts()).toEqual([`a ${mode}`, "b ok"]);
  });

  it.each([
    ["an error", { text: "Half", error: OVERLOADED }, "transient", 0],
    ["silence", { text: "Half", hang: true }, "timeout", 1000],
    ["its total deadline", { text: "on and on and on and on", delayMs: 900 }, "timeout", 3000],
  ])("is not replaced after %s midway, and each span ends once", async (_, first, mode, atMs) => {
    const settings = { idleMs: 1000, timeoutMs: 3000, retry: { attempts: 3 } };
    const { stream, deltas, attempts, spans, clock, model } = failover(first, settings);
    const { outcome, output, state } = await stream();
    expect([outcome, clock.monotonic(), attempts()]).toEqual(["failed", atMs, [`a ${mode}`]]);
    await clock.advance(60_000);
    expect(deltas.at(-1)).toBe(`2:${output}`);
    expect(spans.map(({ name }) => name)).toEqual([
      "attempt a",
      "chat a",
      "step 1",
      "invoke_agent x",
    ]);
    expect(model.requests[0].signal.aborted).toBe(true);
    expect(state.messages).toHaveLength(1);
  });

  it("is stood in for by the whole text, from a model that has none", async () => {
    const { stream, deltas } = failover({ ...scriptedModel(["All at once."]), stream: undefined });
    await stream();
    expect(deltas).toEqual(["1:All at once."]);
  });

  it("cancels the run if the caller's listener throws", async () => {
    const { run } = failover({ text: "One two" });
    const onText = () => {
      throw new Error("socket closed");
    };
    expect(await run({ onText })).toMatchObject({
      outcome: "cancelled",
      stopped: { failure: { message: expect.stringContaining("socket closed") } },
    });
  });
});
