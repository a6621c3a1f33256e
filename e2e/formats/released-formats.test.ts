/** What each release stored, opened by today's code on the day on which it was written. */
import { createReadStream, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { restoreBackup } from "@belay/store";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import {
  createDataDir,
  createServerDatabase,
} from "../../packages/store/src/test-support/test-database.ts";
import { digestOf, exportOf, nextDeliveries, settle } from "./test-support/answers.js";
import { unpackFolder } from "./test-support/archive.js";
import { openBelay } from "./test-support/open-belay.js";
import { ROOTLESS_TRACE, rootSpan } from "./test-support/otlp.js";
import { runAgentScript } from "./test-support/run-agent.js";
import { EMAIL } from "./test-support/shop-writes.js";

const FIXTURES = join(import.meta.dirname, "fixtures");
const REPEAT_WRITES = join(import.meta.dirname, "test-support/repeat-writes.js");
const server = process.env.BELAY_TEST_DATABASE_URL;

const scratch = mkdtempSync(join(tmpdir(), "belay-formats-"));
const newFolder = () => mkdtempSync(join(scratch, "folder-"));
afterAll(() => rmSync(scratch, { recursive: true }));

describe.each(readdirSync(FIXTURES))("from Belay %s", (release) => {
  const fixture = (name) => join(FIXTURES, release, name);
  const expected = JSON.parse(readFileSync(fixture("expected.json"), "utf8"));
  const { writtenAt, access } = expected;

  async function restoredTo({ url, dataDir, remove }) {
    const location = url ? { url } : { dataDir };
    await restoreBackup(createReadStream(fixture("belay.backup")), location);
    return { location, remove };
  }

  const sources = {
    "the data directory": async () => ({
      location: { dataDir: unpackFolder(fixture("data.tar.br"), newFolder()) },
    }),
    "the backup, restored": async () => restoredTo(await createDataDir()),
    ...(server && {
      "the backup, on PostgreSQL": async () => restoredTo(await createServerDatabase(server)),
    }),
  };

  function expectRemembered({ results, sent, answers }, writes) {
    expect(results).toMatchObject({
      done: { status: "ok", data: { refund: "for done" }, repeat: {} },
      failed: { status: "failed", handoffId: writes.failed.handoffId, repeat: {} },
      unknown: { status: "unknown", handoffId: writes.unknown.handoffId, repeat: {} },
      in_flight: { status: "unknown", repeat: {} },
    });
    expect(sent.at(-1)).toEqual({ input: EMAIL, idempotencyKey: writes.queued.idempotencyKey });
    expect(answers).toEqual([{ output: "You asked: Where is my refund?", sessionId: "session-1" }]);
  }
  const ordersIn = ({ sent }) => sent.flatMap(({ input }) => input.order ?? []);

  // The clock stands still, so nothing expires, lapses or falls out of a window.
  beforeAll(() => {
    vi.useFakeTimers({ toFake: ["Date"], now: new Date(writtenAt) });
    return () => vi.useRealTimers();
  });

  test("the file journal holds back repeats, and runs what was queued", async () => {
    const env = { BELAY_STATE_DIR: unpackFolder(fixture("journal.tar.br"), newFolder()) };
    const outcome = await runAgentScript(REPEAT_WRITES, env, [writtenAt]);

    expectRemembered(outcome, expected.fileWrites);
    expect(ordersIn(outcome)).toEqual(["released"]);
  });

  describe.each(Object.keys(sources))("%s", (source) => {
    let belay;
    const get = (path) => belay.ask("GET", path);
    const agentEnv = (key, stateDir) => ({
      BELAY_URL: belay.url,
      BELAY_API_KEY: key,
      BELAY_STATE_DIR: stateDir,
    });

    beforeAll(async () => {
      const { location, remove } = await sources[source]();
      belay = await openBelay(location);
      await settle(belay);
      return () => belay.close().finally(remove);
    });

    // These share the database, and those that change it come later.
    test("gives the answers that it gave", async () => {
      for (const [path, answer] of Object.entries(expected.answers))
        expect.soft(await get(path), path).toMatchObject(answer);
      expect(digestOf(await exportOf(belay))).toEqual(expected.spans);
      expect(await nextDeliveries(belay)).toMatchObject(expected.deliveries);
    });

    // Both restores load the same rows, so those that only these tests read are tried after one.
    const isTriedInFull = !server || source !== "the backup, restored";

    test.runIf(isTriedInFull)("lets the same keys, sessions and passwords in", async () => {
      const statusOf = async (...request) => (await belay.request(...request)).status;
      const read = (credentials) => statusOf("GET", "summary", undefined, credentials);
      const admin = { ...access.user, email: "admin@example.com", token: access.setupToken };

      expect(await read({ authorization: `Bearer ${access.readKey}` })).toBe(200);
      expect(await read({ authorization: `Bearer ${access.revokedKey}` })).toBe(401);
      expect(await read({ cookie: access.cookie })).toBe(200);
      expect(await statusOf("POST", "login", access.user, {})).toBe(200);
      expect(await statusOf("POST", "setup", admin, {})).toBe(200);
    });

    test("counts a resent span and a late one once", async () => {
      const send = (body) => belay.ask("POST", "import", body);
      const before = await get("summary");
      const root = rootSpan(expected.rootlessAtMs);

      expect(await send(await exportOf(belay))).toMatchObject({
        stored: 0,
        duplicates: before.spans,
      });
      expect(await send(root)).toMatchObject({ stored: 1, duplicates: 0 });
      expect(await send(root)).toMatchObject({ stored: 0, duplicates: 1 });

      expect(await get("summary")).toEqual({ ...before, spans: before.spans + 1 });
      // The calls that were stored without an agent have moved to the root's.
      expect(await get("tools?agent=stocktaker")).toMatchObject({
        tools: [{ name: "count_stock", calls: 2 }],
      });
      expect(await get(`traces/${ROOTLESS_TRACE}`)).toMatchObject({
        agent: "stocktaker",
        spans: { length: 3 },
      });
    });

    test.runIf(isTriedInFull)("holds back repeats, and gives out what was queued", async () => {
      const resolved = ["happened", "not_happened", "dismissed"];
      const env = agentEnv(access.agentKey, newFolder());
      const outcome = await runAgentScript(REPEAT_WRITES, env, [writtenAt, ...resolved]);

      expectRemembered(outcome, expected.writes);
      expect(outcome.results).toMatchObject({
        happened: { status: "ok", repeat: {} },
        dismissed: { status: "unknown", repeat: {} },
      });
      expect(ordersIn(outcome)).toEqual(["released", "not_happened"]);
    });

    test.runIf(source === "the data directory")("takes the file journal's handoffs", async () => {
      const { key } = await belay.ask("POST", "keys?project=late", { name: "a", scope: "agent" });
      const env = agentEnv(key, unpackFolder(fixture("journal.tar.br"), newFolder()));
      expectRemembered(await runAgentScript(REPEAT_WRITES, env, [writtenAt]), expected.fileWrites);

      for (const order of ["failed", "unknown"]) {
        const handoff = await get(`handoffs/${expected.fileWrites[order].handoffId}?project=late`);
        expect(handoff).toMatchObject({ state: "open", arguments: { order, amount: 40 } });
      }
    });
  });
});
