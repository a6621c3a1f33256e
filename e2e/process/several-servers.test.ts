import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { expect, onTestFinished, test, vi } from "vitest";
import { startReceiver } from "../../packages/server/src/test-support/receiver.ts";
import { createTestLocation } from "../../packages/store/src/test-support/test-database.ts";
import { audit } from "../test-support/load/audit.ts";
import { loadForTest, send } from "../test-support/load/load.ts";
import { belayForTest } from "./test-support/traffic.ts";

const BATCHES = 15;
const PATIENCE = { timeout: 60_000 };

/** Sends each batch of spans to every server at once, and any other write to the next in turn. */
async function startBalancer(urls: Set<string>) {
  const statuses = new Set<number>();
  let turn = 0;
  const server = createServer(async (request, response) => {
    const [body, all] = [await text(request), [...urls]];
    const chosen = request.url === "/v1/traces" ? all : [all[turn++ % all.length]];
    const settled = await Promise.allSettled(chosen.map((url) => send(url + request.url, body)));
    const answers = settled.flatMap(({ value }) => value ?? []);
    for (const { status } of answers) statuses.add(status);
    response.writeHead(answers[0]?.status ?? 502).end(answers[0]?.text);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}`, statuses };
}

test.runIf(process.env.BELAY_TEST_DATABASE_URL)(
  "three servers on one database count each span once and tell of each handoff once",
  async () => {
    const { location, remove } = await createTestLocation();
    onTestFinished(remove);
    const start = () => belayForTest({ env: { DATABASE_URL: location.url } });
    const [doomed, ...others] = await Promise.all([start(), start(), start()]);
    const urls = new Set([doomed, ...others].map(({ url }) => url));
    const balancer = await startBalancer(urls);
    const load = loadForTest(3);
    load.restMs = 20;
    load.url = balancer.url;

    await load.acknowledged(BATCHES);
    urls.delete(doomed.url);
    await doomed.kill();
    // Only now, since a server that is killed while it sends a message leaves it to be sent again.
    const receiver = await startReceiver();
    const destination = {
      kind: "webhook",
      name: "Pager",
      url: receiver.url,
      handoffs: { queues: [] },
    };
    const added = await send(`${others[0].url}/api/v1/destinations`, JSON.stringify(destination));
    expect(added.status).toBe(200);
    const earlier = load.writes.size;
    await load.acknowledged(BATCHES);
    await vi.waitUntil(() => load.writes.size > earlier + 6, PATIENCE);
    await load.finish();

    expect([...balancer.statuses]).toEqual([200]);
    for (const url of urls) await audit(Object.assign(load, { url }));
    const handedOff = [...load.writes]
      .slice(earlier)
      .flatMap(([id, { state }]) => (state === "unknown" ? id : []));
    const told = () => receiver.requests.map(({ json }) => json.data.handoff.id);
    await expect.poll(told, PATIENCE).toEqual(expect.arrayContaining(handedOff));
    expect(told()).toEqual([...new Set(told())]);
  },
  180_000,
);
