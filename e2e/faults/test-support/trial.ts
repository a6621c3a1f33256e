import { randomInt } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { onTestFinished } from "vitest";
import { seededRandom } from "../../../packages/sdk/src/testing/seeded-random.ts";
import { READY, spawnBelay } from "../../test-support/belay-process.ts";
import { audit } from "../../test-support/load/audit.ts";
import { loadForTest } from "../../test-support/load/load.ts";

const SEED = Number(process.env.BELAY_FAULT_SEED ?? randomInt(1e9));
const ANNOUNCER = new URL("announce-chores.js", import.meta.url).href;

type Place = ({ dataDir: string } | { url: string }) & { launcher?: string[] };

export function folderForTest() {
  const folder = mkdtempSync(join(tmpdir(), "belay-faults-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** Steady load on one database, through any number of lives of its server. */
export function startTrial(place: Place) {
  console.log(`BELAY_FAULT_SEED=${SEED}`);
  const load = loadForTest(SEED);
  const random = seededRandom(SEED + 1);
  const events = {};

  function spawnServer() {
    const data = "dataDir" in place ? ["--data", place.dataDir] : [];
    const server = spawnBelay(
      ["serve", "--port", "0", "--no-demo", ...data],
      { DATABASE_URL: place.url, NODE_OPTIONS: `--import=${ANNOUNCER}` },
      place.launcher,
    );
    const ready = server.printed(READY).then(([, url]) => {
      load.url = url;
    });
    // It may be killed first.
    ready.catch(() => {});
    const kill = () => server.signal("SIGKILL");
    server.exited.then(() => {
      load.url = undefined;
    });
    onTestFinished(async () => void (await kill()));
    return { ...server, ready, kill };
  }

  return {
    load,
    random,
    events,
    spawnServer,
    async startServer() {
      const server = spawnServer();
      await server.ready;
      return server;
    },
    waitUpTo: (ms: number) => sleep(random() * ms),
    count(event: string) {
      events[event] = (events[event] ?? 0) + 1;
    },
    async audit() {
      await audit(load);
      const { spans, writes, counts } = load;
      console.table({ ...events, spans: spans.length, journalEntries: writes.size, ...counts });
    },
  };
}
