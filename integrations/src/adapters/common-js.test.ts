import { execFile } from "node:child_process";
import { createRequire } from "node:module";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, it } from "vitest";

async function runApp(library) {
  const app = join(import.meta.dirname, "test-support/common-js-app.cjs");
  return JSON.parse((await promisify(execFile)(process.execPath, [app, library])).stdout);
}

it.each(["ai", "anthropic", "langchain", "mcp", "openai", "openai-agents"])(
  "%s has the same exports under require",
  async (adapter) => {
    const name = `@belay/sdk/${adapter}`;
    const required = createRequire(import.meta.url)(name);
    expect(Object.keys(required).sort()).toEqual(Object.keys(await import(name)).sort());
  },
);

it("reads and throws the ToolError of a required Anthropic client", async () => {
  expect(await runApp("anthropic")).toEqual({
    isRunnersClass: true,
    content: expect.stringMatching(/^No such order\./),
  });
});

it("gives feedback on bad arguments under a required LangChain", async () => {
  expect(await runApp("langchain")).toEqual([
    expect.stringContaining('"status":"invalid"'),
    '{"status":"ok","data":7}',
  ]);
});

it("keeps the approvals and trace processors of a required OpenAI Agents", async () => {
  expect(await runApp("openai-agents")).toEqual({
    keptProcessor: true,
    paid: false,
    approvalsAsked: 1,
  });
});
