import { expect, test, vi } from "vitest";
import { ownPostgres } from "./test-support/own-postgres.ts";
import { folderForTest, startTrial } from "./test-support/trial.ts";

/** An aimed kill can come too late. It still counts as a kill, and is then tried again. */
const TRIES = 5;

const timesPrinted = (server, text) => server.output.stdout.split(text).length - 1;
const isAmid = (server, chore) =>
  timesPrinted(server, `<${chore}>`) > timesPrinted(server, `</${chore}>`);

async function nextBeginning(server, chore) {
  const before = timesPrinted(server, `<${chore}>`);
  await vi.waitUntil(() => timesPrinted(server, `<${chore}>`) > before, {
    timeout: 180_000,
    interval: 1,
  });
}

/** Each brings a new server to a random point of its moment. */
const MOMENTS = {
  "start-up": (trial) => trial.waitUpTo(2000),
  async migration(trial, server) {
    await server.printed(/<migration>/);
    await trial.waitUpTo(40);
  },
  async ingest(trial, server) {
    await server.ready;
    await trial.load.acknowledged(1);
    await trial.waitUpTo(2000);
  },
  async compaction(trial, server) {
    await server.ready;
    await trial.load.acknowledged(1);
    await nextBeginning(server, "compaction");
    await trial.waitUpTo(150);
  },
  async checkpoint(trial, server) {
    const { load } = trial;
    const usual = load.payloadBytes;
    // One is due after 128 MB of log.
    load.payloadBytes = 50_000;
    await server.ready;
    await nextBeginning(server, "checkpoint");
    load.payloadBytes = usual;
    await trial.waitUpTo(100);
  },
};

/** Returns the moment at which the kill really came. */
async function killAt(trial, moment) {
  const server = trial.spawnServer();
  await MOMENTS[moment](trial, server);
  const { code, stderr } = await server.kill();
  expect(code, `It ended by itself:\n${stderr}`).toBeNull();

  const chore = ["migration", "compaction", "checkpoint"].find((chore) => isAmid(server, chore));
  const hit =
    chore ??
    (await server.ready.then(
      () => "ingest",
      () => "start-up",
    ));
  trial.count(`kills in ${hit}`);
  return hit;
}

async function killInRandomOrder(trial, times: Record<string, number>) {
  const plan = Object.entries(times)
    .flatMap(([moment, count]) => Array.from({ length: count }, () => [trial.random(), moment]))
    .sort(([a], [b]) => a - b);
  for (const [, moment] of plan) {
    let tries = 1;
    while ((await killAt(trial, moment)) !== moment)
      expect(++tries, moment).toBeLessThanOrEqual(TRIES);
  }
}

test("fifty kills of a server with the embedded database lose nothing", async () => {
  const trial = startTrial({ dataDir: folderForTest() });

  // These come while it first creates the database.
  await killInRandomOrder(trial, { "start-up": 3 });
  await killInRandomOrder(trial, { migration: 1 });
  await killInRandomOrder(trial, { "start-up": 10, ingest: 27, compaction: 6, checkpoint: 3 });

  await trial.startServer();
  await trial.audit();
});

test("ten kills of a server on PostgreSQL lose nothing", async () => {
  const { url } = await ownPostgres();
  const trial = startTrial({ url });

  await killInRandomOrder(trial, { migration: 1 });
  await killInRandomOrder(trial, { ingest: 7, compaction: 2 });

  await trial.startServer();
  await trial.audit();
});
