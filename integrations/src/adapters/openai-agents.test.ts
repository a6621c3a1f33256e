import { tool, withBelay } from "@belay/sdk/openai-agents";
import { isolateWrites } from "@belay/sdk/testing";
import * as agents from "@openai/agents";
import { beforeEach, expect, it, vi } from "vitest";
import { z } from "zod";
import { agentsModel, call, DRIVERS, input } from "./test-support/drivers.ts";

beforeEach(() => void isolateWrites());

const { converse } = DRIVERS["openai-agents"];
const options = (settings) => ({
  name: "pay",
  description: "Pays.",
  parameters: input,
  ...settings,
});
const agentWith = (tools, text = undefined) =>
  new agents.Agent({ name: "agent", model: agentsModel([[call("pay", text)]]), tools });

it("sees the failure of a tool whose error the library hides", async () => {
  const execute = () => Promise.reject(new Error("down"));
  const [told] = await converse([agents.tool(options({ execute }))], [[call("pay")]]);
  expect(JSON.parse(told)).toMatchObject({ status: "unknown" });
});

it("takes the arguments that a wrapped tool's own parser takes", async () => {
  const at = z.iso.datetime({ offset: true });
  const parameters = input.extend({
    at,
    note: z.string().nullish(),
    count: z.number().default(2),
  });
  const own = agents.tool(options({ parameters, execute: ({ count }) => `paid ${count}` }));
  const given = {
    id: "a",
    at: "2026-01-01T10:00:00+02:00",
    extra: 1,
  };
  expect(await converse([own], [[call("pay", JSON.stringify(given))]])).toEqual(["paid 2"]);
});

it("runs nothing for arguments that were cut off", async () => {
  const execute = vi.fn();
  const [told] = await converse([agents.tool(options({ execute }))], [[call("pay", '{"id":"a')]]);
  expect(told).toContain("valid JSON");
  expect(execute).not.toHaveBeenCalled();
});

it.each([
  ["wrapped", (settings) => withBelay([agents.tool(settings)])],
  ["built with Belay's tool()", (settings) => [tool(settings)]],
])("keeps the approval and the output of a tool that is %s", async (_, make) => {
  const execute = vi.fn(() => ({ type: "image", image: "data:image/png;base64,AAAA" }));
  const agent = agentWith(make(options({ needsApproval: true, execute })));
  const { state, interruptions } = await agents.run(agent, "Go.");
  expect(execute).not.toHaveBeenCalled();

  state.approve(interruptions[0]);
  const { history } = await agents.run(agent, state);
  expect(history.at(-2).output).toMatchObject([{ type: "input_image" }]);
});

it("shows an approval rule its parsed arguments, or refuses to wrap the tool", async () => {
  const settings = options({
    parameters: input.extend({ amount: z.number().default(500) }),
    needsApproval: async (_context, { amount }) => amount > 100,
    execute: () => "paid",
  });
  expect((await agents.run(agentWith([tool(settings)]), "Go.")).interruptions).toHaveLength(1);
  expect(() => withBelay([agents.tool(settings)])).toThrow("Build it with `tool`");
});

it("keeps a tool's namespace, and leaves hosted tools and agents as they are", () => {
  const tools = [agents.tool(options({ execute: () => "paid" }))];
  const [named] = agents.toolNamespace({ name: "bank", description: "A bank.", tools });
  const others = [agents.webSearchTool(), agentWith([]).asTool({ toolDescription: "Helps." })];
  const [wrapped, ...rest] = withBelay([named, ...others]);

  expect(Object.getOwnPropertySymbols(wrapped)).toEqual(Object.getOwnPropertySymbols(named));
  expect(rest.map((same, index) => same === others[index])).toEqual([true, true]);
});
