import { defineTool } from "@belay/sdk";
import { mcpStrategy, mcpTools, withBelay } from "@belay/sdk/mcp";
import { context, ROOT_CONTEXT } from "@opentelemetry/api";
import { beforeEach, expect, it, vi } from "vitest";
import { z } from "zod";
import { DRIVERS, input, mcpClientOf, newMcpServer } from "./test-support/drivers.ts";
import { traceToServer } from "./test-support/project.ts";

const { shape } = DRIVERS.mcp;
const hang = () => new Promise(() => {});

let figures;
beforeEach(() => {
  figures = traceToServer();
});

function remote(handler, config = {}) {
  const server = newMcpServer();
  server.registerTool("look", { inputSchema: input, ...config }, handler);
  return mcpClientOf(server);
}

const chainOf = (...strategies) => defineTool({ name: "find", effect: "read", strategies });

it("falls back from an isError result to another server's structured content", async () => {
  const broken = await remote(() => ({ ...shape("No database."), isError: true }));
  const spare = await remote(({ id }) => ({ content: [], structuredContent: { id } }));
  const tool = chainOf(
    mcpStrategy(broken, "look"),
    mcpStrategy(spare, "look", {
      name: "spare",
      arguments: ({ key }) => ({ id: key }),
      parse: input.parse,
    }),
  );

  expect(await tool.call({ key: "a", id: "a" })).toMatchObject({
    data: { id: "a" },
    servedBy: "spare",
  });
  expect((await figures()).tools).toMatchObject([{ name: "find", calls: 1, fallbackServed: 1 }]);
});

it("cancels the remote call at the attempt's deadline", async () => {
  const handler = vi.fn(hang);
  const tool = chainOf(mcpStrategy(await remote(handler), "look", { timeoutMs: 200 }));

  expect((await tool.call({ id: "a" })).failure).toMatchObject({ mode: "timeout" });
  await vi.waitFor(() => expect(handler.mock.calls[0][1].mcpReq.signal.aborted).toBe(true));
});

it("takes the caller's abort for no timeout", async () => {
  const caller = new AbortController();
  const spare = { name: "spare", run: vi.fn() };
  const client = await remote(() => hang(caller.abort(new Error("Stop."))));
  const calling = chainOf(mcpStrategy(client, "look"), spare).call(
    { id: "a" },
    { signal: caller.signal },
  );

  await expect(calling).rejects.toThrow("Stop.");
  expect(spare.run).not.toHaveBeenCalled();
});

it("lists a server's tools as undeclared, whatever they hint, unless they are declared", async () => {
  const client = await remote(({ id }) => shape(id), { annotations: { readOnlyHint: true } });
  const { look } = await mcpTools(client);
  const declared = await mcpTools(client, { declare: { look: { effect: "read" } } });

  expect(look.policy.contract.declared).toBe(false);
  expect(declared.look.policy.effect).toBe("read");
  expect(await look.callJson('{"id":"a"}')).toMatchObject({ status: "ok", data: "a" });
  expect(await look.callJson('{"idd":"a"}')).toMatchObject({ status: "invalid" });
});

it("describes the tools that it serves, with one read_more", async () => {
  const server = newMcpServer();
  withBelay(server, [defineTool({ name: "look", effect: "read", input, run: hang })]);
  withBelay(server, [defineTool({ name: "pay", effect: "write", run: hang })]);

  expect((await (await mcpClientOf(server)).listTools()).tools).toMatchObject([
    { name: "look", inputSchema: { required: ["id"] }, annotations: { readOnlyHint: true } },
    { name: "read_more" },
    { name: "pay", inputSchema: { type: "object" }, annotations: { readOnlyHint: false } },
  ]);
});

it("carries the trace and a write's key from a strategy to a served tool", async () => {
  const run = vi.fn(() => "paid");
  const server = newMcpServer();
  withBelay(server, [defineTool({ name: "pay", effect: "write", input, run })]);
  const client = await mcpClientOf(server);
  // As across processes, nothing but the message reaches the server.
  const send = client.transport.send.bind(client.transport);
  client.transport.send = (...message) => context.with(ROOT_CONTEXT, () => send(...message));
  const tool = defineTool({
    name: "settle",
    effect: "write",
    strategies: [mcpStrategy(client, "pay")],
  });
  const { idempotencyKey, status } = await tool.call({ id: "a" });

  expect(status).toBe("ok");
  expect(run.mock.calls[0][1].idempotencyKey).toBe(idempotencyKey);
  expect((await figures()).summary).toMatchObject({ traces: 1, toolCalls: 2 });
});

it("keeps a wrapped tool's structured content, and its own error result", async () => {
  const server = newMcpServer();
  const look = server.registerTool(
    "look",
    { inputSchema: input, outputSchema: z.object({ rows: z.number() }) },
    ({ id }) =>
      id === "a"
        ? { ...shape("7"), structuredContent: { rows: 7 } }
        : { ...shape("No such id."), isError: true },
  );
  withBelay(server, { look }, { declare: { look: { effect: "read" } } });
  const client = await mcpClientOf(server);
  const ask = (id) => client.callTool({ name: "look", arguments: { id } });

  expect(await ask("a")).toMatchObject({ structuredContent: { rows: 7 } });
  expect(await ask("b")).toMatchObject({
    isError: true,
    content: [{ text: "No such id." }, { type: "text" }],
  });
  expect((await figures()).tools).toMatchObject([{ calls: 2, outcomes: { ok: 1, failed: 1 } }]);
});
