import { defineTool, stale } from "@belay/sdk";
import { withBelay } from "@belay/sdk/langchain";
import { isolateWrites } from "@belay/sdk/testing";
import { ChatAnthropic } from "@langchain/anthropic";
import { Command, interrupt, MemorySaver } from "@langchain/langgraph";
import { ToolNode } from "@langchain/langgraph/prebuilt";
import { ChatOpenAI } from "@langchain/openai";
import { AIMessage, createAgent, ToolMessage, tool } from "langchain";
import { beforeEach, describe, expect, it, vi } from "vitest";
import { serve } from "../test-support/servers.ts";
import { call, DRIVERS, input, langChainModel } from "./test-support/drivers.ts";
import { anthropicStream, openAiStream } from "./test-support/model-servers.ts";

beforeEach(() => void isolateWrites());

const own = (run, fields = {}) => tool(run, { name: "look", schema: input, ...fields });
const toolCall = { type: "tool_call", id: "call_1", name: "look", args: { id: "a" } };
const down = () => Promise.reject(new Response(null, { status: 404 }));

it.each([undefined, "read", "write"])(
  "lets an interrupt through, and resumes (%s)",
  async (effect) => {
    const agent = createAgent({
      model: langChainModel([[call("look")]]),
      tools: withBelay([own(() => `answered ${interrupt("Sure?")}`)], {
        declare: { look: { effect } },
      }),
      checkpointer: new MemorySaver(),
    });
    const config = { configurable: { thread_id: "t1" } };
    expect((await agent.invoke({ messages: "Go." }, config)).__interrupt__).toMatchObject([
      { value: "Sure?" },
    ]);

    const { messages } = await agent.invoke(new Command({ resume: "yes" }), config);
    expect(messages.at(-2).text).toBe("answered yes");
  },
);

it("takes the thread for the session", async () => {
  const run = vi.fn(() => Promise.reject(new Error("lost")));
  const [pay] = withBelay([own(run)], { declare: { look: { effect: "write" } } });
  for (const thread_id of ["t1", "t1", "t2"])
    await pay.invoke({ ...toolCall }, { configurable: { thread_id } });
  expect(run).toHaveBeenCalledTimes(2);
});

it("keeps an artifact, also a fallback's, and marks a failure as an error", async () => {
  const rich = own(down, { responseFormat: "content_and_artifact" });
  const fallbacks = [{ name: "copy", run: () => stale(["7 rows", { rows: 7 }], { asOf: 0 }) }];
  const [rescued] = withBelay([rich], { declare: { look: { effect: "read", fallbacks } } });

  expect(await rescued.invoke(toolCall)).toMatchObject({
    content: expect.stringMatching(/^7 rows\n\nThis data is not live/),
    artifact: { rows: 7 },
  });
  expect(await withBelay([rich])[0].invoke(toolCall)).toMatchObject({ status: "error" });
});

it("hands on a Command, and takes an error message for a failure", async () => {
  const command = new Command({ update: { seen: true } });
  expect(await withBelay([own(() => command)])[0].invoke(toolCall)).toBe(command);

  const refusal = new ToolMessage({
    tool_call_id: "call_1",
    status: "error",
    content: "No such id.",
  });
  expect(await withBelay([own(() => refusal)])[0].invoke(toolCall)).toMatchObject({
    status: "error",
    content: expect.stringMatching(/^No such id\.\n\n.*handed to a person/),
  });
});

it("relays a streaming tool's events, and starts the tool's callbacks once", async () => {
  const callbacks = [{ handleToolStart: vi.fn(), handleToolEvent: vi.fn() }];
  const streaming = own(async function* () {
    yield "loading";
    return "done";
  });
  expect(await withBelay([streaming])[0].invoke(toolCall, { callbacks })).toMatchObject({
    content: "done",
  });
  expect(callbacks[0].handleToolStart).toHaveBeenCalledOnce();
  expect(callbacks[0].handleToolEvent.mock.calls.map(([event]) => event)).toEqual(["loading"]);
});

it("wraps a tool that takes plain text", async () => {
  expect(await withBelay([tool((text) => `got ${text}`, { name: "echo" })])[0].invoke("a")).toBe(
    "got a",
  );
});

it("works in a bare ToolNode", async () => {
  const node = new ToolNode(withBelay([own(({ id }) => ({ id }))]));
  const { messages } = await node.invoke({
    messages: [new AIMessage({ content: "", tool_calls: [toolCall] })],
  });
  expect(messages).toMatchObject([{ content: '{"id":"a"}' }]);
});

const cutOff = [call("look", '{"id":"INV-1')];
describe.each([
  [
    "OpenAI",
    async () => {
      const baseURL = await serve(openAiStream(cutOff, "length"), openAiStream("Done."));
      return new ChatOpenAI({ model: "gpt", apiKey: "unused", configuration: { baseURL } });
    },
  ],
  [
    "Anthropic",
    async () => {
      const url = await serve(anthropicStream(cutOff, "max_tokens"), anthropicStream("Done."));
      return new ChatAnthropic({ model: "claude", apiKey: "unused", anthropicApiUrl: url });
    },
  ],
])("when LangChain completes arguments that %s's stream cut off", (_, connect) => {
  it.each([
    ["Belay's", (run) => defineTool({ name: "look", effect: "read", input, run })],
    ["a wrapped", (run) => DRIVERS.langchain.own("look", run)],
  ])("%s tool does not run", async (_, make) => {
    const run = vi.fn();
    const agent = createAgent({ model: await connect(), tools: withBelay([make(run)]) });
    const told = [];
    for await (const [message] of await agent.stream(
      { messages: "Go." },
      { streamMode: "messages" },
    )) {
      if (message.type === "tool") told.push(message.text);
    }
    expect(told).toEqual([expect.stringContaining("cut off")]);
    expect(run).not.toHaveBeenCalled();
  });
});
