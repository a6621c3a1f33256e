import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { ownPostgres } from "./test-support/own-postgres.ts";
import { smallDisk } from "./test-support/small-disk.ts";
import { startTrial } from "./test-support/trial.ts";

/** More than the clients can have under way, so the last of them was sent after the change. */
const SEVERAL = 20;
/** Long enough for compaction and upkeep to meet the full disk too. */
const FULL_FOR_MS = 12_000;

function startHeavyTrial(place) {
  const trial = startTrial(place);
  Object.assign(trial.load, { payloadBytes: 10_000, restMs: 0 });
  return trial;
}

describe("the embedded database", () => {
  async function setUp(sizeMib) {
    const disk = await smallDisk(sizeMib);
    const trial = startHeavyTrial({ dataDir: `${disk.path}/belay`, launcher: disk.launcher });
    return { disk, trial, load: trial.load, server: await trial.startServer() };
  }

  test("refuses ingest before it fills the disk, still reads and starts, and resumes", async () => {
    const { disk, trial, load, server } = await setUp(1020);
    await disk.take(400);

    await load.refused(SEVERAL);
    expect(load.lastRefusal).toContain("nearly full");
    await server.kill();
    await trial.startServer();
    await load.refused(SEVERAL);
    expect((await fetch(`${load.url}/api/v1/traces`)).status).toBe(200);

    disk.free();
    await load.acknowledged(SEVERAL);
    await trial.audit();
  });

  test("outlives another file that takes every byte in mid-write", async () => {
    const { disk, trial, load, server } = await setUp(1200);

    for (let round = 0; round < 5; round++) {
      await load.acknowledged(SEVERAL);
      await trial.waitUpTo(500);
      // Held still, since it would otherwise see the disk filling and stop writing in good time.
      process.kill(server.pid, "SIGSTOP");
      await disk.take();
      process.kill(server.pid, "SIGCONT");
      trial.count("fills");
      await load.refused(SEVERAL);
      await trial.waitUpTo(FULL_FOR_MS);
      disk.free();
    }

    await load.acknowledged(SEVERAL);
    await trial.audit();
  });

  test("is unharmed by SIGTERM on a disk with no byte free", async () => {
    const { disk, trial, load, server } = await setUp(800);
    await load.acknowledged(SEVERAL);
    await disk.take();

    expect((await server.signal("SIGTERM")).code).toBe(0);

    disk.free();
    await trial.startServer();
    await trial.audit();
  });

  test("is unharmed by a start on a disk with no byte free", async () => {
    const { disk, trial, load, server } = await setUp(800);
    await load.acknowledged(SEVERAL);
    await server.kill();
    await disk.take();

    const { code, stderr } = await trial.spawnServer().exited;
    expect(code).toBe(1);
    expect(stderr).toMatch(/No space left on device/);

    disk.free();
    await trial.startServer();
    await load.acknowledged(SEVERAL);
    await trial.audit();
  });
});

describe("PostgreSQL", () => {
  async function setUp(sizeMib) {
    const disk = await smallDisk(sizeMib);
    const postgres = await ownPostgres(disk);
    const trial = startHeavyTrial({ url: postgres.url });
    await trial.startServer();

    async function expectRefusalsUntilFreed() {
      await trial.load.refused(SEVERAL);
      await sleep(trial.random() * FULL_FOR_MS);
      expect(postgres.log()).toContain("No space left on device");
      trial.count("fills");
      disk.free();
      await postgres.revive();
      await trial.load.acknowledged(SEVERAL);
    }
    return { disk, trial, expectRefusalsUntilFreed };
  }

  test("is filled by ingest, which gets 503 and later resumes", async () => {
    const { disk, trial, expectRefusalsUntilFreed } = await setUp(600);
    await disk.take(400);

    await expectRefusalsUntilFreed();
    await trial.audit();
  });

  test("loses every free byte to another file, and ingest later resumes", async () => {
    const { disk, trial, expectRefusalsUntilFreed } = await setUp(800);

    for (let round = 0; round < 3; round++) {
      await trial.load.acknowledged(SEVERAL);
      await disk.take();
      await expectRefusalsUntilFreed();
    }
    await trial.audit();
  });
});
