import { Webhook } from "standardwebhooks";
import { expect, it, onTestFinished } from "vitest";
import { startReceiver } from "../../packages/server/src/test-support/receiver.ts";
import { createDataDir } from "../../packages/store/src/test-support/test-database.ts";
import { call, otlp, run } from "../browser/test-support/otlp.ts";
import { startBelay } from "../test-support/belay-process.ts";

it("fires one alert and one recovery for an outage, across restarts", async () => {
  const receiver = await startReceiver();
  const { dataDir, remove } = await createDataDir();
  const start = () => startBelay({ dataDir, args: ["--public-url", "http://belay.localhost/"] });
  let belay = await start();
  onTestFinished(() => belay.kill().then(remove));

  async function post(path, body) {
    const headers = { "content-type": "application/json" };
    const response = await fetch(belay.url + path, {
      method: "POST",
      headers,
      body: JSON.stringify(body),
    });
    expect(response.status).toBe(200);
    return response.json();
  }
  function sendCalls(firstId, length, error) {
    const [at, spans] = [
      new Date().toISOString(),
      [run("shopper", "Any left?"), call("stock", { error })],
    ];
    return post(
      "/v1/traces",
      otlp(...Array.from({ length }, (_, n) => ({ id: firstId + n, at, spans }))),
    );
  }
  const received = () => expect.poll(receiver.types, { timeout: 30_000 });

  const destination = { kind: "webhook", name: "Pager", url: receiver.url, alerts: true };
  const { secret } = await post("/api/v1/destinations", destination);
  await post("/api/v1/objectives", { kind: "tool", name: "stock", metric: "success", target: 0.9 });
  await sendCalls(1, 10, "The warehouse is down.");

  // A server checks as it starts, which spares this test the wait for its next round.
  await belay.kill();
  belay = await start();
  await received().toEqual(["alert.fired"]);

  await sendCalls(100, 50);
  await belay.stop();
  belay = await start();
  await received().toEqual(["alert.fired", "alert.resolved"]);

  const { alerts } = await (await fetch(`${belay.url}/api/v1/alerts`)).json();
  expect(alerts).toMatchObject([{ name: "stock", ending: "recovered" }]);
  await belay.stop();
  const told = receiver.requests.map(
    ({ body, headers }) => new Webhook(secret).verify(body, headers).data,
  );
  const url = expect.stringContaining("http://belay.localhost/tools/stock?");
  expect(told).toMatchObject(Array(2).fill({ url, alert: { id: alerts[0].id } }));
}, 120_000);
