import { defineAgent, defineTool, runAgent } from "@belay/sdk";
import { anthropicModel } from "@belay/sdk/anthropic";
import { openaiModel } from "@belay/sdk/openai";
import { beforeEach, describe, expect, it, vi } from "vitest";
import {
  anthropicError,
  anthropicStreamError,
  NO_WAIT,
  openAiError,
  openAiStreamError,
} from "../test-support/model-apis.ts";
import { streams } from "../test-support/servers.ts";
import { call, input } from "./test-support/drivers.ts";
import * as servers from "./test-support/model-servers.ts";
import { traceToServer } from "./test-support/project.ts";

const PROVIDERS = {
  openai: {
    reply: servers.openAiReply,
    events: servers.openAiEvents,
    overloaded: openAiError(503, "server_error", null, NO_WAIT),
    overloadedInStream: openAiStreamError("server_error"),
    outOfTokens: "length",
    async connect(...handlers) {
      const { client, requests } = await servers.openAiClient(...handlers);
      return { model: openaiModel(client, { model: "gpt" }), requests };
    },
  },
  anthropic: {
    reply: servers.anthropicReply,
    events: servers.anthropicEvents,
    overloaded: anthropicError(529, "overloaded_error", undefined, NO_WAIT),
    overloadedInStream: anthropicStreamError("overloaded_error"),
    outOfTokens: "max_tokens",
    async connect(...handlers) {
      const { client, requests } = await servers.anthropicClient(...handlers);
      return { model: anthropicModel(client, { model: "claude", max_tokens: 64_000 }), requests };
    },
  },
};

let figures;
let look;
beforeEach(() => {
  figures = traceToServer();
  look = vi.fn(({ id }) => `seen ${id}`);
});

async function run(models, { streaming = false } = {}) {
  const tools = [defineTool({ name: "look", effect: "read", input, run: look })];
  const strategies = models.map(({ model }) => ({ model, retry: { attempts: 2, baseDelayMs: 1 } }));
  const agent = defineAgent({ name: "agent", instructions: "Help.", models: strategies, tools });
  const deltas = [];
  const onText = streaming ? (delta) => deltas.push(delta) : undefined;
  return { ...(await runAgent(agent, { input: "Go.", onText })), deltas };
}

describe.each([
  ["openai", PROVIDERS.openai, PROVIDERS.anthropic],
  ["anthropic", PROVIDERS.anthropic, PROVIDERS.openai],
])("%s", (_, provider, other) => {
  const streamOf = ({ events }, ...reply) => streams(...events(...reply));

  it.each([false, true])(
    "drives a run, and tokens count once (streaming: %s)",
    async (streaming) => {
      const answer = (reply) => (streaming ? streamOf(provider, reply) : provider.reply(reply));
      const model = await provider.connect(answer([call("look")]), answer("All done."));
      const { output, deltas } = await run([model], { streaming });

      expect(output).toBe("All done.");
      expect(deltas).toEqual(streaming ? ["All", " done."] : []);
      expect(JSON.stringify(model.requests[1])).toMatch(/(?=.*Help\.).*seen a/);
      expect((await figures()).summary).toMatchObject({
        toolCalls: 1,
        modelCalls: 2,
        inputTokens: 20,
        outputTokens: 10,
      });
    },
  );

  it("fails over in mid-run, with only Belay retrying", async () => {
    const first = await provider.connect(provider.reply([call("look")]), provider.overloaded);
    const second = await other.connect(other.reply("All done."));

    expect((await run([first, second])).output).toBe("All done.");
    expect(first.requests).toHaveLength(3);
    expect(JSON.stringify(second.requests[0].messages)).toMatch(/call_1.*call_1.*seen a/);
    expect((await figures()).summary).toMatchObject({ inputTokens: 20, outputTokens: 10 });
  });

  it("fails over when an overload arrives inside a 200 stream", async () => {
    const first = await provider.connect(provider.overloadedInStream);
    const second = await other.connect(streamOf(other, "All done."));

    expect((await run([first, second], { streaming: true })).deltas.join("")).toBe("All done.");
    expect(first.requests).toHaveLength(2);
  });

  it("does not take a stream that stops midway for an answer, or start another", async () => {
    const first = await provider.connect(streams(...provider.events("All done.").slice(0, 3)));
    const second = await other.connect(streamOf(other, "Again."));

    expect((await run([first, second], { streaming: true })).outcome).toBe("failed");
    expect([first.requests.length, second.requests.length]).toEqual([1, 0]);
  });

  it("runs no call whose streamed arguments were cut off", async () => {
    const cutOff = streamOf(provider, [call("look", '{"id":"INV-1')], provider.outOfTokens);
    const model = await provider.connect(cutOff, streamOf(provider, "All done."));
    await run([model], { streaming: true });

    expect(look).not.toHaveBeenCalled();
    expect(JSON.stringify(model.requests[1].messages)).toContain("cut off");
  });
});

describe("Anthropic's messages", () => {
  const { connect, reply } = PROVIDERS.anthropic;

  it("runs no call that the API closed for want of tokens", async () => {
    await run([await connect(reply([call("look")], "max_tokens"), reply("All done."))]);
    expect(look).not.toHaveBeenCalled();
  });

  it("carry signed thinking back unchanged", async () => {
    const thinking = { type: "thinking", thinking: "Hm.", signature: "c2ln" };
    const model = await connect(reply([call("look")], "tool_use", [thinking]), reply("All done."));
    await run([model]);
    expect(model.requests[1].messages[1].content).toMatchObject([thinking, { type: "tool_use" }]);
  });

  it("have valid, distinct call ids and no empty text after another model's turns", async () => {
    const turn = (id) =>
      PROVIDERS.openai.reply([call("look", JSON.stringify({ id }), "functions.look:0")]);
    const first = await PROVIDERS.openai.connect(turn("a"), turn("b"), PROVIDERS.openai.overloaded);
    const second = await connect(reply("All done."));
    await run([first, second]);

    const blocks = second.requests[0].messages.slice(1).flatMap(({ content }) => content);
    expect(blocks.map(({ id, tool_use_id }) => id ?? tool_use_id)).toEqual([
      "functions_look_0",
      "functions_look_0",
      "functions_look_0_1",
      "functions_look_0_1",
    ]);
  });
});

it("reads OpenAI's refusal as a filtered reply", async () => {
  const { model } = await PROVIDERS.openai.connect(
    servers.openAiReply("", "stop", { refusal: "No." }),
  );
  const reply = await model.generate({ messages: [{ role: "user", text: "Go." }], tools: [] });
  expect(reply).toMatchObject({ text: "No.", finishReason: "content_filter" });
});
