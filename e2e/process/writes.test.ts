import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, describe, it } from "vitest";
import { startProxy } from "../../packages/store/src/test-support/tcp-proxy.ts";
import { startBelay } from "../test-support/belay-process.ts";
import { writeWorld } from "./test-support/write-world.ts";

const INVOICE = { invoice: "INV-1", amount: 40 };
const ENDINGS = ["drop", "hang", "500"];
const NO_SERVER = { BELAY_URL: undefined };
const EVENTUALLY = { timeout: 30_000, interval: 200 };
const QUEUEING = {
  idempotent: true,
  onFailure: { error: "queue_retry", unknown: "queue_retry" },
  queueRetry: { delayMs: 300 },
};

let belay;
beforeAll(async () => {
  belay = await startBelay();
});
afterAll(() => belay.stop());

/** Its state folder would lie under a file, which stops root too. */
function withoutDisk({ folder }) {
  writeFileSync(join(folder, "file"), "");
  return join("file", "state");
}

describe.concurrent.for(ENDINGS)("a service that commits and then ends with %s", (ending) => {
  it("gets one write from three processes that all ask twice at once, and again", async (test) => {
    const { ledger, startAgent, handoffs } = await writeWorld(test, belay.url, ending);
    const agents = await Promise.all(["a", "b", "c"].map((disk) => startAgent({ disk })));
    const askAll = (callIds) =>
      Promise.all(agents.flatMap(({ call }) => callIds.map((callId) => call(INVOICE, { callId }))));
    const results = [...(await askAll(["c1", "c2"])), ...(await askAll(["c3"]))];

    test.expect(results.map(({ status }) => status)).toEqual(Array(9).fill("unknown"));
    await test.expect
      .poll(handoffs, EVENTUALLY)
      .toMatchObject([
        { tool: "credit_note", arguments: INVOICE, outcomeKnown: false, state: "open" },
      ]);
    test.expect(ledger.commits).toEqual([INVOICE]);
  });

  it("gets the retry of an idempotent write under the same key", async (test) => {
    const { ledger, startAgent, handoffs } = await writeWorld(test, belay.url, ending);
    const settings = { idempotent: true, onFailure: { error: "handoff", unknown: "retry_once" } };
    const agent = await startAgent({ settings });
    const { handoffId } = await agent.call(INVOICE);

    test.expect([ledger.requests, ledger.commits]).toEqual([2, [INVOICE]]);
    await test.expect.poll(handoffs, EVENTUALLY).toMatchObject([{ id: handoffId }]);
  });

  it("gets one write from an agent that cannot write to its disk", async (test) => {
    const world = await writeWorld(test, belay.url, ending);
    const disk = withoutDisk(world);
    const first = await world.startAgent({ disk });
    const { handoffId } = await first.call(INVOICE);
    await first.kill();
    const again = await (await world.startAgent({ disk })).call(INVOICE);

    test.expect(again).toMatchObject({ status: "unknown", handoffId });
    test.expect(await world.handoffs()).toMatchObject([{ id: handoffId }]);
    test.expect(world.ledger.commits).toEqual([INVOICE]);
  });

  it("gets one write while the server is down, and the handoff arrives afterwards", async (test) => {
    const { ledger, startAgent, handoffs } = await writeWorld(test, belay.url, ending);
    const proxy = await startProxy(belay.url);
    test.onTestFinished(proxy.cut);
    proxy.cut();
    const agent = await startAgent({ env: { BELAY_URL: proxy.url } });
    const { handoffId } = await agent.call(INVOICE);
    test.expect(await agent.call(INVOICE)).toMatchObject({ status: "unknown", handoffId });
    test.expect(await handoffs()).toEqual([]);

    await proxy.mend();
    await test.expect.poll(handoffs, EVENTUALLY).toMatchObject([{ id: handoffId }]);
    test.expect(ledger.commits).toEqual([INVOICE]);
  });
});

describe.concurrent("an agent killed by -9", () => {
  it.for([
    ["admitted", 0, "server"],
    ["recorded", 0, "server"],
    ["waiting", 1, "server"],
    ["answered", 1, "server"],
    ["recorded", 0, "file"],
    ["waiting", 1, "file"],
    ["answered", 1, "file"],
  ])(
    "when %s leaves %i commits and one handoff, by the %s journal",
    async ([dieAt, commits, journal], test) => {
      const ending = dieAt === "waiting" ? "hang" : "answer";
      const { ledger, startAgent, handoffs } = await writeWorld(test, belay.url, ending);
      const doomed = await startAgent({ dieAt, env: journal === "file" ? NO_SERVER : {} });
      const call = doomed.call(INVOICE);
      if (dieAt === "waiting")
        await test.expect
          .poll(() => ledger.requests, EVENTUALLY)
          .toBe(1)
          .then(doomed.kill);
      test.expect(await call).toBe("died");

      ledger.ending = "answer";
      const heir = await startAgent({ disk: journal === "file" ? "disk" : "another" });
      test.expect((await heir.call(INVOICE)).status).toBe("unknown");
      await test.expect
        .poll(handoffs, EVENTUALLY)
        .toMatchObject([{ arguments: INVOICE, outcomeKnown: false }]);
      test.expect(ledger.commits).toHaveLength(commits);
    },
  );

  it("after its call returned is not repeated under the same key", async (test) => {
    const { ledger, startAgent } = await writeWorld(test, belay.url, "answer");
    const options = { idempotencyKey: "order-1" };
    test
      .expect(await (await startAgent({ dieAt: "returned" })).call(INVOICE, options))
      .toBe("died");
    const again = await (await startAgent()).call(INVOICE, options);

    test.expect(again).toMatchObject({ status: "ok", data: { id: "CN-1" } });
    test.expect(ledger.commits).toEqual([INVOICE]);
  });
});

describe.concurrent("a resolution", () => {
  it.for([
    ["happened", 1],
    ["not_happened", 2],
  ])(
    "of %s reaches the agent, and the service gets %i in all",
    async ([resolution, requests], test) => {
      const { ledger, startAgent, resolve } = await writeWorld(test, belay.url, "500");
      const agent = await startAgent();
      const { handoffId } = await agent.call(INVOICE);
      await agent.flush();
      test.expect((await resolve(handoffId, resolution)).status).toBe(200);
      ledger.ending = "answer";

      test.expect((await agent.call(INVOICE)).status).toBe("ok");
      test.expect(ledger.requests).toBe(requests);
    },
  );
});

describe.concurrent.for(["server", "file"])(
  "three processes that share the %s journal",
  (journal) => {
    const startThree = ({ startAgent }, settings) =>
      Promise.all(
        ["a", "b", "c"].map((disk) =>
          startAgent(journal === "file" ? { settings, env: NO_SERVER } : { settings, disk }),
        ),
      );

    it("run each queued retry once, by themselves or by drain", async (test) => {
      const world = await writeWorld(test, belay.url, "refuse");
      const { ledger } = world;
      const producer = await world.startAgent({
        settings: { ...QUEUEING, queueRetry: { delayMs: 4000 } },
        env: journal === "file" ? NO_SERVER : {},
      });
      for (let amount = 0; amount < 12; amount++) await producer.call({ amount });
      if (journal === "server") await producer.flush();
      await producer.kill();
      Object.assign(ledger, { ending: "answer", requests: 0 });

      const workers = await startThree(world, QUEUEING);
      const afterDraining = () =>
        Promise.all(workers.slice(1).map(({ drain }) => drain())).then(() => ledger.commits.length);
      await test.expect.poll(afterDraining, EVENTUALLY).toBe(12);
      await afterDraining();
      test.expect([ledger.requests, await world.handoffs()]).toEqual([12, []]);
    });

    it("leave each other's writes in flight alone", async (test) => {
      const world = await writeWorld(test, belay.url, "hang");
      const [slow, ...others] = await startThree(world, { budgetMs: 60_000 });
      slow.call(INVOICE);
      await test.expect.poll(() => world.ledger.requests, EVENTUALLY).toBe(1);
      world.ledger.ending = "answer";

      // Enough writes for the file to be compacted under the one in flight.
      const results = await Promise.all(
        others.map(async ({ call, drain }, worker) => {
          const statuses = new Set();
          for (let amount = 0; amount < (journal === "file" ? 150 : 10); amount++)
            statuses.add((await call({ worker, amount })).status);
          await drain();
          return [...statuses];
        }),
      );
      test.expect(results).toEqual([["ok"], ["ok"]]);

      const witness = await world.startAgent();
      test.expect(await witness.call(INVOICE)).toMatchObject({ status: "unknown", repeat: {} });
      await witness.flush();
      test.expect(await world.handoffs()).toEqual([]);
    });
  },
);

describe.concurrent("a write is not sent", () => {
  it("when neither the server nor the disk can record it", async (test) => {
    const world = await writeWorld(test, belay.url, "answer");
    const agent = await world.startAgent({ disk: withoutDisk(world), env: NO_SERVER });

    test
      .expect(await agent.call(INVOICE))
      .toMatchObject({ status: "failed", action: "report_gap" });
    test.expect(world.ledger.requests).toBe(0);
  });

  it("without the server when writes are strict, and a person is asked to make it", async (test) => {
    const { ledger, startAgent, handoffs } = await writeWorld(test, belay.url, "answer");
    const strict = await startAgent({ env: { ...NO_SERVER, BELAY_STRICT_WRITES: "true" } });
    test.expect(await strict.call(INVOICE)).toMatchObject({ status: "failed", action: "handoff" });
    await (await startAgent()).flush();

    test.expect(await handoffs()).toMatchObject([{ outcomeKnown: true }]);
    test.expect(ledger.requests).toBe(0);
  });
});
