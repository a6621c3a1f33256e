import { betaZodTool } from "@anthropic-ai/sdk/helpers/beta/zod";
import { ToolError } from "@anthropic-ai/sdk/lib/tools/ToolError";
import { defineTool } from "@belay/sdk";
import * as belayAnthropic from "@belay/sdk/anthropic";
import { zodFunction } from "openai/helpers/zod";
import { beforeEach, describe, expect, it, vi } from "vitest";
import { call, DRIVERS, input } from "./test-support/drivers.ts";
import { anthropicClient, anthropicReply } from "./test-support/model-servers.ts";
import { traceToServer } from "./test-support/project.ts";

let figures;
beforeEach(() => {
  figures = traceToServer();
});

describe("openai's runTools", () => {
  const { converse } = DRIVERS.openai;

  it("tells the model that a Belay tool's arguments were cut off", async () => {
    const run = vi.fn();
    const tool = defineTool({ name: "look", effect: "read", input, run });
    expect((await converse([tool], [[call("look", '{"id":"a')]]))[0]).toContain("cut off");
    expect(run).not.toHaveBeenCalled();
  });

  it("wraps a zodFunction, whose object still reaches the model as JSON", async () => {
    const own = zodFunction({ name: "look", parameters: input, function: ({ id }) => ({ id }) });
    expect(await converse([own], [[call("look")]])).toEqual(['{"id":"a"}']);
    expect((await figures()).tools).toMatchObject([{ name: "look", calls: 1 }]);
  });

  it("finds the id of each of two equal calls", async () => {
    const tool = defineTool({ name: "look", effect: "read", run: () => 1 });
    await converse([tool], [[call("look", "{}", "x"), call("look", "{}", "y")]]);
    const { calls } = await figures();
    expect(calls.map((attributes) => attributes["gen_ai.tool.call.id"]).sort()).toEqual(["x", "y"]);
  });
});

describe("Anthropic's toolRunner", () => {
  it("still shows the model a ToolError, as an error, and counts it as a failure", async () => {
    const run = () => Promise.reject(new ToolError("No such id."));
    const own = betaZodTool({ name: "look", description: "", inputSchema: input, run });
    const search = { type: "web_search_20250305", name: "web_search" };
    const tools = belayAnthropic.withBelay([own, search], {
      declare: { look: { effect: "read" } },
    });
    const { client, requests } = await anthropicClient(
      anthropicReply([call("look")]),
      anthropicReply("Done."),
    );
    const messages = [{ role: "user", content: "Go." }];
    await client.beta.messages.toolRunner({ model: "claude", max_tokens: 99, messages, tools });

    expect(requests[0].tools[1]).toEqual(search);
    expect(requests[1].messages.at(-1).content).toMatchObject([
      { is_error: true, content: expect.stringMatching(/^No such id\.\n\n./) },
    ]);
    expect((await figures()).tools).toMatchObject([{ calls: 1, outcomes: { failed: 1 } }]);
  });
});
