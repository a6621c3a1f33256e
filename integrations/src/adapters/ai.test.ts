import { defineTool, stale } from "@belay/sdk";
import { repairToolCall, withBelay } from "@belay/sdk/ai";
import { isolateWrites } from "@belay/sdk/testing";
import {
  generateText,
  InvalidToolInputError,
  simulateStreamingMiddleware,
  stepCountIs,
  streamText,
  tool,
  wrapLanguageModel,
} from "ai";
import { beforeEach, expect, it, vi } from "vitest";
import { aiModel, aiOutputs, call, DRIVERS, input } from "./test-support/drivers.ts";

beforeEach(() => void isolateWrites());

const down = () => Promise.reject(new Response(null, { status: 404 }));
const belayTool = (run) => defineTool({ name: "look", effect: "read", input, run });

async function generate(tools, turns, options = {}) {
  const model = aiModel(turns);
  const settings = { model, tools, repairToolCall, stopWhen: stepCountIs(9) };
  const result = await generateText({
    ...settings,
    messages: [{ role: "user", content: "Go." }],
    ...options,
  });
  return { result, parts: result.steps[0].content, told: aiOutputs(model) };
}

it.each([
  ["Belay's", belayTool],
  ["a wrapped", (run) => DRIVERS.ai.own("look", run)],
])(
  "tells the model that the arguments of %s tool were cut off, and unwraps a fence",
  async (_, make) => {
    const run = vi.fn(() => "seen");
    const turn = [call("look", '{"id":"a'), call("look", '```json\n{"id":"b"}\n```', "call_2")];
    const { told, parts } = await generate(withBelay({ look: make(run) }), [turn]);

    expect(told[0]).toMatchObject({
      type: "error-text",
      value: expect.stringContaining("cut off"),
    });
    expect(InvalidToolInputError.isInstance(parts[0].error)).toBe(true);
    expect(run.mock.calls.map(([given]) => given)).toEqual([{ id: "b" }]);
  },
);

it("marks a Belay tool's failure as an error for the model", async () => {
  const { told } = await generate(withBelay({ look: belayTool(down) }), [[call("look")]]);
  expect(told).toMatchObject([{ type: "error-json", value: { status: "failed" } }]);
});

it("gives the UI a fallback's data in the tool's own shape, and only the model the note", async () => {
  const toModelOutput = ({ output }) => ({ type: "text", value: `${output.degrees} degrees` });
  const fallbacks = [{ name: "copy", run: () => stale({ degrees: 7 }, { asOf: 0 }) }];
  const tools = withBelay(
    { look: tool({ inputSchema: input, execute: down, toModelOutput }) },
    { declare: { look: { effect: "read", fallbacks } } },
  );
  const { result, told } = await generate(tools, [[call("look")]]);

  expect(result.steps[0].toolResults[0].output).toEqual({ degrees: 7 });
  expect(told[0].value).toMatch(/^7 degrees\n\nThis data is not live/);
});

it.each([undefined, "read", "write"])(
  "relays a streaming tool's outputs as they come (%s)",
  async (effect) => {
    let open;
    const gate = new Promise((resolve) => {
      open = resolve;
    });
    async function* execute() {
      yield "loading";
      await gate;
      yield "done";
    }
    const { look } = withBelay(
      { look: tool({ inputSchema: input, execute }) },
      { declare: { look: { effect } } },
    );
    const seen = [];
    for await (const output of look.execute({ id: "a" }, { toolCallId: "1", messages: [] })) {
      seen.push(output);
      open();
    }
    expect(seen).toEqual(["loading", "done"]);
  },
);

it("ends a stream that fails midway with its fallback's answer", async () => {
  async function* execute() {
    yield "loading";
    await down();
  }
  const declare = { look: { effect: "read", fallbacks: [{ name: "copy", run: () => "copied" }] } };
  const tools = withBelay({ look: tool({ inputSchema: input, execute }) }, { declare });
  expect((await generate(tools, [[call("look")]])).told).toEqual([
    { type: "text", value: "copied" },
  ]);
});

it("gives the model its note under streamText too", async () => {
  const model = aiModel([[call("look")]]);
  const fallbacks = [{ name: "copy", run: () => stale({ degrees: 7 }, { asOf: 0 }) }];
  const look = tool({ inputSchema: input, execute: down });
  await streamText({
    model: wrapLanguageModel({ model, middleware: simulateStreamingMiddleware() }),
    prompt: "Go.",
    tools: withBelay({ look }, { declare: { look: { effect: "read", fallbacks } } }),
    stopWhen: stepCountIs(2),
  }).consumeStream();

  expect(aiOutputs(model)).toEqual([
    {
      type: "json",
      value: { instructions: expect.stringContaining("not live"), data: { degrees: 7 } },
    },
  ]);
});

it("waits for approval, and writes once when the approval is sent twice", async () => {
  const execute = vi.fn(() => "paid");
  const tools = withBelay(
    { pay: tool({ inputSchema: input, needsApproval: true, execute }) },
    { declare: { pay: { effect: "write" } } },
  );
  const { result, parts } = await generate(tools, [[call("pay")]]);
  expect(execute).not.toHaveBeenCalled();

  const { approvalId } = parts.find(({ type }) => type === "tool-approval-request");
  const approval = {
    role: "tool",
    content: [{ type: "tool-approval-response", approvalId, approved: true }],
  };
  const history = [{ role: "user", content: "Go." }, ...result.responseMessages, approval];
  await generate(tools, [], { messages: structuredClone(history) });
  const again = await generate(tools, [], { messages: structuredClone(history) });

  expect(execute).toHaveBeenCalledOnce();
  expect(again.told[0].value).toContain("already done");
});

it("ends a call at the SDK's tool timeout, which by itself only signals", async () => {
  const tools = withBelay({ look: belayTool(() => new Promise(() => {})) });
  const { told } = await generate(tools, [[call("look")]], { timeout: { toolMs: 20 } });
  expect(told).toMatchObject([{ type: "error-text" }]);
});

it("leaves a tool that runs in the browser alone", () => {
  const ask = tool({ inputSchema: input });
  expect(withBelay({ ask })).toEqual({ ask });
});

it("refuses a Belay tool under another name, which would count each call twice", () => {
  expect(() => withBelay({ see: belayTool(down) })).toThrow("must be listed as look");
});
