import { once } from "node:events";
import { defineTool } from "@belay/sdk";
import { mcpStrategy, withBelay } from "@belay/sdk/mcp";
import { serve } from "@hono/node-server";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { createMcpHandler } from "@modelcontextprotocol/server";
import { beforeEach, expect, it, onTestFinished, vi } from "vitest";
import { DRIVERS, input, newMcpServer } from "./test-support/drivers.ts";
import { traceToServer } from "./test-support/project.ts";

let figures;
beforeEach(() => {
  figures = traceToServer();
});

/** As the library has it, each request gets a new server. `gateway` may answer in its place. */
async function overHttp(register, gateway = () => undefined) {
  const handler = createMcpHandler(() => {
    const server = newMcpServer();
    register(server);
    return server;
  });
  const fetch = (request) => gateway() ?? handler.fetch(request);
  const http = serve({ fetch, port: 0, hostname: "127.0.0.1", overrideGlobalObjects: false });
  await once(http, "listening");
  const client = new Client({ name: "test", version: "1" });
  onTestFinished(async () => {
    await client.close();
    http.close().closeAllConnections();
  });
  const url = new URL(`http://127.0.0.1:${http.address().port}/mcp`);
  await client.connect(new StreamableHTTPClientTransport(url));
  return client;
}

it("joins the caller's trace, and makes a write with one key once", async () => {
  const run = vi.fn(() => "paid");
  const pay = defineTool({ name: "pay", effect: "write", input, run });
  const client = await overHttp((server) => withBelay(server, [pay]));
  const strategies = [mcpStrategy(client, "pay")];
  const settle = defineTool({ name: "settle", effect: "write", strategies });
  const { idempotencyKey } = await settle.call({ id: "a" });
  expect((await figures()).summary).toMatchObject({ traces: 1, toolCalls: 2 });

  const _meta = { "belay/idempotencyKey": idempotencyKey };
  await client.callTool({ name: "pay", arguments: { id: "a" }, _meta });
  expect(run).toHaveBeenCalledOnce();
});

it.each([
  [503, "unknown", "transient"],
  [429, "failed", "rate_limited"],
])("takes a gateway's %i for a write that is %s", async (code, status, mode) => {
  const gateway = vi.fn();
  const client = await overHttp(() => {}, gateway);
  gateway.mockImplementation(() => new Response("No.", { status: code }));
  const tool = defineTool({
    name: "pay",
    effect: "write",
    strategies: [mcpStrategy(client, "pay")],
  });
  expect(await tool.call({ id: "a" })).toMatchObject({ status, failure: { mode } });
});

it("keeps a declared tool's breaker from one request to the next", async () => {
  const down = vi.fn(() => Promise.reject(Object.assign(new Error("Down."), { status: 503 })));
  const fallbacks = [{ name: "copy", run: () => DRIVERS.mcp.shape("copy") }];
  const declare = { look: { effect: "read", retry: { attempts: 1 }, fallbacks } };
  const client = await overHttp((server) => {
    const look = server.registerTool("look", { inputSchema: input }, down);
    withBelay(server, { look }, { declare });
  });
  for (let call = 0; call < 12; call++)
    await client.callTool({ name: "look", arguments: { id: "a" } });

  expect(down.mock.calls.length).toBeLessThan(12);
  expect((await figures()).tools).toMatchObject([{ calls: 12, fallbackServed: 12 }]);
});
