import { defineTool, empty, lastGood } from "@belay/sdk";
import KeyvRedis from "@keyv/redis";
import Keyv from "keyv";
import { expect, it, onTestFinished, vi } from "vitest";
import { startRedis } from "../test-support/redis-server.ts";

const down = () => Promise.reject(new Response(null, { status: 503 }));
const eventually = (check) => vi.waitFor(check, 20_000);

/** A tool with a connection of its own, as another process would have. */
function replica({ url }, options = {}, settings = {}) {
  const redis = new KeyvRedis(url);
  const store = new Keyv(redis).on("error", () => {});
  onTestFinished(() => redis.disconnect(true));
  const tool = defineTool({
    name: "orders",
    effect: "read",
    strategies: [
      {
        name: "api",
        retry: { attempts: 1 },
        breaker: false,
        run: (input, { context }) => context.source(input),
      },
      lastGood({ scope: (_input, { context }) => context.tenant, store, ...options }),
    ],
    ...settings,
  });
  return {
    ask: (source, input = {}, tenant = "tenant-a") =>
      tool.call(input, { context: { source, tenant } }),
    client: redis.client,
  };
}

async function served({ ask }, input) {
  return eventually(async () => {
    const result = await ask(down, input);
    expect(result.servedBy).toBe("cache");
    return result;
  });
}

it("serves one process what another fetched, with its types and age, in its scope", async () => {
  const server = await startRedis();
  const [a, b] = [replica(server), replica(server)];
  const data = { at: new Date(0), total: 10n, lines: new Map([["é", ":base64:"]]), toJSON: 1 };
  const before = Date.now();
  await a.ask(() => data);
  const after = Date.now();

  const result = await served(b);

  expect(result.data).toEqual(data);
  expect(result.stale.asOf.getTime()).toBeGreaterThanOrEqual(before - 1);
  expect(result.stale.asOf.getTime()).toBeLessThanOrEqual(after + 1);
  expect((await b.ask(down, {}, "tenant-b")).status).toBe("failed");
});

it("joins the items that two processes fetched", async () => {
  const server = await startRedis();
  const items = { wanted: ({ ids }) => ids, keyOf: ({ id }) => id, narrow: (_, ids) => ({ ids }) };
  const [a, b] = [replica(server, {}, { items }), replica(server, {}, { items })];
  await a.ask(() => [{ id: 1 }], { ids: [1] });
  await b.ask(() => [{ id: 2 }], { ids: [2] });

  await eventually(async () => {
    const result = await a.ask(down, { ids: [1, 2, 3] });
    expect(result).toMatchObject({ data: [{ id: 1 }, { id: 2 }], missing: [3] });
  });
});

it("clears an entry for every process after an empty answer", async () => {
  const server = await startRedis();
  const [a, b] = [replica(server), replica(server)];
  await a.ask(() => "data");
  await served(b);

  await b.ask(empty);

  await eventually(async () => expect(await a.client.dbSize()).toBe(0));
  expect((await a.ask(down)).status).toBe("failed");
});

it("has Redis drop an entry at maxAgeMs", async () => {
  const a = replica(await startRedis(), { maxAgeMs: 3000 });
  await a.ask(() => "data");
  await served(a);
  const [key] = await a.client.keys("*");

  expect(await a.client.pTTL(key)).toSatisfy((ttlMs) => ttlMs > 0 && ttlMs <= 3000);
  await eventually(async () => expect(await a.client.exists(key)).toBe(0));
  expect((await a.ask(down)).status).toBe("failed");
});

it("answers while Redis is dead, and caches again when it is back", async () => {
  const server = await startRedis();
  const a = replica(server);
  await a.ask(() => "before");
  await served(a);

  await server.kill();
  expect(await a.ask(() => "during")).toMatchObject({ status: "ok", data: "during" });
  expect((await a.ask(down)).status).toBe("failed");

  await server.start();
  await eventually(() => expect(a.client.isReady).toBe(true));
  await a.ask(() => "after");
  await eventually(async () => expect((await a.ask(down)).data).toBe("after"));
});
