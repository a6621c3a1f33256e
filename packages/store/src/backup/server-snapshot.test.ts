import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { openDatabase } from "../database/open-database.ts";
import { createStore } from "../store.ts";
import { call, spansOf } from "../test-support/spans.ts";
import { createTestLocation, openTestDatabase } from "../test-support/test-database.ts";
import { restoreBackup } from "./restore-backup.ts";

const project = "shop";

test.runIf(process.env.BELAY_TEST_DATABASE_URL)(
  "a backup among several writers has all that was acknowledged, and rollups that agree",
  async () => {
    const source = await openTestDatabase();
    onTestFinished(source.close);
    const stores = [1, 2, 3].map(() => createStore({ ...source, close: async () => {} }));
    let [traces, acknowledged, isOver] = [0, 0, false];
    async function write(store) {
      const specs = Array.from({ length: 8 }, () => ({ trace: ++traces, id: 1 }));
      await store.writeSpans(
        project,
        spansOf(...specs.map((spec) => ({ ...spec, attributes: call("pay") }))),
      );
      acknowledged += specs.length;
    }
    await Promise.all(stores.map(write));
    const writing = stores.map(async (store) => {
      while (!isOver) await write(store);
      await store.close();
    });
    const before = acknowledged;
    const file = await buffer(stores[0].backUp());
    isOver = true;
    await Promise.all(writing);

    const { location, remove } = await createTestLocation();
    onTestFinished(remove);
    const restored = await restoreBackup(Readable.from([file]), location);
    const database = await openDatabase(location);
    const copy = createStore(database);
    onTestFinished(copy.close);

    const count = restored.traces;
    expect(count).toBeGreaterThanOrEqual(before);
    expect(await copy.getSummary({ project })).toMatchObject({ traces: count, toolCalls: count });
    expect(await database.prisma.spanChunk.count()).toBe(count);
    expect(await database.prisma.toolCall.count()).toBe(count);
  },
);
