import { toModelText } from "@belay/sdk";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import {
  InMemoryTransport,
  McpServer,
  UrlElicitationRequiredError,
} from "@modelcontextprotocol/server";
import { describe, expect, it, onTestFinished } from "vitest";
import { closedUrl, replies, resets, serve } from "../test-support/servers.ts";
import { expectFailure, toolOf } from "../test-support/verdict.ts";

const info = { name: "test", version: "1" };
const look = { name: "look", arguments: {} };
const never = () => new Promise(() => {});

async function connect(transport) {
  const client = new Client(info, { capabilities: { elicitation: { url: {} } } });
  onTestFinished(() => client.close());
  await client.connect(transport);
  return client;
}

async function clientOf(run) {
  const server = new McpServer(info);
  server.registerTool("look", {}, () => run(server));
  const [near, far] = InMemoryTransport.createLinkedPair();
  await server.connect(far);
  return connect(near);
}

it("reads the client's timeout", async () => {
  const client = await clientOf(never);
  await expectFailure(() => client.callTool(look, { timeout: 20 }), "timeout");
});

it("reads a connection that closes during a call", async () => {
  const client = await clientOf((server) => server.close().then(never));
  await expectFailure(() => client.callTool(look), "transient");
});

it("takes an unknown tool as permanent", async () => {
  const client = await clientOf(never);
  await expectFailure(() => client.callTool({ name: "other" }), "permanent");
});

it("takes an isError result as a failure, whose text is not for the model", async () => {
  const client = await clientOf(() => Promise.reject(new Error("db.internal is down")));
  const result = await toolOf(() => client.callTool(look)).call({});

  expect(result).toMatchObject({
    status: "failed",
    failure: { mode: "permanent", notApplied: false, message: "db.internal is down" },
  });
  expect(toModelText(result)).not.toContain("db.internal");
});

it("passes a URL elicitation through", async () => {
  const url = await closedUrl();
  const elicitation = { mode: "url", elicitationId: "1", url, message: "Sign in." };
  const client = await clientOf(() => {
    throw new UrlElicitationRequiredError([elicitation]);
  });

  await expect(toolOf(() => client.callTool(look)).call({})).rejects.toMatchObject({
    code: -32042,
    data: { elicitations: [elicitation] },
  });
});

describe("over HTTP", () => {
  const reach = (url, options) => connect(new StreamableHTTPClientTransport(new URL(url), options));

  it.each([
    ["a 404", replies(404), "permanent, not applied"],
    ["a 429", replies(429), "rate_limited, not applied"],
    ["a spent quota", replies(429, { error: "insufficient_quota" }), "permanent, not applied"],
    ["a 503", replies(503), "transient"],
    ["a reset", resets, "transient"],
  ])("reads %s", async (_, handler, expected) => {
    const url = await serve(handler);
    await expectFailure(() => reach(url), expected);
  });

  it("reads a refused connection", async () => {
    const url = await closedUrl();
    await expectFailure(() => reach(url), "transient, not applied");
  });

  it.each([
    ["no token", {}],
    ["a refused token", { authProvider: { token: async () => "expired" } }],
  ])("gives the status 401 for %s", async (_, options) => {
    const url = await serve(replies(401));
    const { failure } = await toolOf(() => reach(url, options)).call({});
    expect(failure).toMatchObject({ mode: "permanent", status: 401 });
  });
});
