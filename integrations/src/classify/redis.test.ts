import { Redis } from "ioredis";
import { createClient } from "redis";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { startRedis } from "../test-support/redis-server.ts";
import { closedPort } from "../test-support/servers.ts";
import { expectFailure, failureOf } from "../test-support/verdict.ts";

const host = "127.0.0.1";

async function nodeRedis(port, socket = {}, options = {}) {
  const client = createClient({
    socket: { host, port, reconnectStrategy: false, ...socket },
    ...options,
  }).on("error", () => {});
  onTestFinished(() => void (client.isOpen && client.destroy()));
  await client.connect();
  return (...command) => client.sendCommand(command);
}

async function ioredis(port, options = {}) {
  const defaults = { lazyConnect: true, retryStrategy: null, enableReadyCheck: false };
  const client = new Redis({ host, port, ...defaults, ...options }).on("error", () => {});
  onTestFinished(() => client.disconnect());
  await client.connect();
  return (...command) => client.call(...command);
}

describe.each([
  ["redis", nodeRedis],
  ["ioredis", ioredis],
])("%s", (_, connect) => {
  async function expectReply(run, type, mode) {
    expect((await expectFailure(run, mode)).type).toBe(type);
  }

  it("on a server that is killed during a command", async () => {
    const server = await startRedis();
    const send = await connect(server.port);
    await expectFailure(() => Promise.all([send("BLPOP", "k", "0"), server.kill()]), "transient");
  });

  it("on WRONGTYPE and on an unknown command", async () => {
    const send = await connect((await startRedis()).port);
    await send("SET", "k", "text");
    await expectReply(() => send("LPUSH", "k", "x"), "WRONGTYPE", "permanent");
    await expectReply(() => send("NONSENSE"), "ERR", "permanent");
  });

  it("on READONLY", async () => {
    const send = await connect((await startRedis()).port);
    await send("REPLICAOF", host, `${await closedPort()}`);
    await expectReply(() => send("SET", "k", "1"), "READONLY", "transient");
  });

  it("on BUSY", async () => {
    const { port } = await startRedis();
    const [send, other] = [await connect(port), await connect(port)];
    await send("CONFIG", "SET", "lua-time-limit", "1");
    other("EVAL", "while true do end", "0").catch(() => {});
    await vi.waitFor(() => expectReply(() => send("GET", "k"), "BUSY", "transient"), 10_000);
  });

  it("on LOADING", async () => {
    const server = await startRedis();
    const fill = await connect(server.port);
    await fill("EVAL", "for i = 1, 20000 do redis.call('SET', i, i) end", "0");
    await fill("SAVE");
    await server.kill();
    const slowly = ["--key-load-delay", "1000", "--loading-process-events-interval-bytes", "1024"];
    await server.start(slowly, "Loading RDB");
    const send = await connect(server.port);
    await expectReply(() => send("GET", "k"), "LOADING", "transient");
  });

  it("on too many clients", async () => {
    const { port } = await startRedis();
    await (await connect(port))("CONFIG", "SET", "maxclients", "1");
    expect((await failureOf(async () => (await connect(port))("PING"))).mode).toBe("transient");
  });
});

describe("redis", () => {
  it("on a refused connection, at once and after tries of its own", async () => {
    const port = await closedPort();
    const reconnectStrategy = (tries) => (tries < 1 ? 1 : new Error("Gave up"));
    await expectFailure(() => nodeRedis(port), "transient, not applied");
    await expectFailure(() => nodeRedis(port, { reconnectStrategy }), "transient");
  });

  it("on its socket timeout", async () => {
    const send = await nodeRedis((await startRedis()).port, { socketTimeout: 1000 });
    await expectFailure(() => send("BLPOP", "k", "0"), "timeout");
  });

  it.each([
    [{ commandOptions: { timeout: 200 } }, "timeout"],
    [{ disableOfflineQueue: true }, "transient, not applied"],
  ])("while it reconnects, with %j", async (options, expected) => {
    const server = await startRedis();
    const send = await nodeRedis(server.port, { reconnectStrategy: 50 }, options);
    await Promise.allSettled([send("BLPOP", "k", "0"), server.kill()]);
    await expectFailure(() => send("GET", "k"), expected);
  });
});

describe("ioredis", () => {
  it("on a refused connection", async () => {
    const port = await closedPort();
    await expectFailure(() => ioredis(port), "transient");
  });

  it("on its command timeout", async () => {
    const send = await ioredis((await startRedis()).port, { commandTimeout: 500 });
    await expectFailure(() => send("BLPOP", "k", "0"), "timeout");
  });

  it.each([
    [{ maxRetriesPerRequest: 1 }, "transient"],
    [{ maxRetriesPerRequest: 0, enableOfflineQueue: false }, "transient, not applied"],
  ])("while it reconnects, with %j", async (options, expected) => {
    const server = await startRedis();
    const send = await ioredis(server.port, { retryStrategy: () => 20, ...options });
    await server.kill();
    await vi.waitFor(() => expectFailure(() => send("GET", "k"), expected), 10_000);
  });
});
