import { defineTool } from "@belay/sdk";
import * as ai from "@belay/sdk/ai";
import * as anthropic from "@belay/sdk/anthropic";
import * as langchain from "@belay/sdk/langchain";
import * as openai from "@belay/sdk/openai";
import * as agents from "@belay/sdk/openai-agents";
import { expect, it } from "vitest";
import { call, DRIVERS, input } from "./test-support/drivers.ts";
import { traceToServer } from "./test-support/project.ts";

const byName = (tools) => Object.fromEntries(tools.map((tool) => [tool.name, tool]));
const ADAPTERS = {
  ai: (tools) =>
    Object.entries(ai.withBelay(byName(tools))).map(([name, tool]) => ({ ...tool, name })),
  anthropic: anthropic.withBelay,
  langchain: langchain.withBelay,
  openai: openai.withBelay,
  "openai-agents": agents.withBelay,
};
const read = (name) => defineTool({ name, effect: "read", input, run: () => name });

it.each(Object.entries(ADAPTERS))(
  "%s leaves alone the tools that have been through it",
  async (library, withBelay) => {
    const figures = traceToServer();
    const { own, converse } = DRIVERS[library];
    const common = withBelay([own("look", () => "found"), read("count")]);
    await converse(
      [...common, read("extra")],
      [[call("look"), call("count", undefined, "call_2")]],
    );

    expect((await figures()).calls.map((call) => call["gen_ai.tool.name"]).sort()).toEqual([
      "count",
      "look",
    ]);
    expect(withBelay([...common, read("extra")])).toHaveLength(4);
  },
);
