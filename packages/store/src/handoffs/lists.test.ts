import { expect, test } from "vitest";
import { InvalidCursorError } from "../queries/cursor.ts";
import { CLAIM, journalOf, queued, unknown } from "../test-support/journal.ts";
import { T0, traceIdOf } from "../test-support/spans.ts";
import { useTestStore } from "../test-support/test-store.ts";

const t = useTestStore();
const { send, put } = journalOf(t);
const idsOf = (items) => items.map(({ id }) => id);
const listed = async (query) =>
  idsOf((await t.store.listHandoffs({ project: t.project, ...query })).handoffs);

async function allPages(list, field, query = {}) {
  const items = [];
  let cursor;
  do {
    const page = await list({ project: t.project, limit: 2, cursor, ...query });
    items.push(...page[field]);
    cursor = page.nextCursor;
  } while (cursor);
  return items;
}

test("handoffs are filtered and counted", async () => {
  const brief = { queue: "billing", arguments: "{}", history: [], traceId: traceIdOf(9) };
  const entries = [{}, {}, {}, { brief, tool: "credit" }].map((more, at) =>
    unknown({ createdAtMs: T0 + at, ...more }),
  );
  await put(...entries, queued());
  const [resolved, claimed, open, billing] = idsOf(entries);
  const { project } = t;
  await t.store.resolveHandoff({
    project,
    id: resolved,
    actor: "on call",
    resolution: "dismissed",
  });
  await t.store.claimHandoff({ project, id: claimed, actor: "on call" });

  expect(await listed({ state: "open" })).toEqual([billing, open]);
  expect(await listed({ state: "unresolved", queue: "payments", order: "oldest" })).toEqual([
    claimed,
    open,
  ]);
  expect(await listed({ state: "resolved" })).toEqual([resolved]);
  expect([await listed({ tool: "credit" }), await listed({ traceId: traceIdOf(9) })]).toEqual([
    [billing],
    [billing],
  ]);
  expect(await t.store.countUnresolvedHandoffs({ project })).toBe(3);
  expect(await t.store.getHandoffQueues({ project })).toEqual({
    queues: [
      { queue: "billing", open: 1, claimed: 0, oldestAt: new Date(T0 + 3).toISOString() },
      { queue: "payments", open: 1, claimed: 1, oldestAt: new Date(T0 + 1).toISOString() },
    ],
    queuedRetries: 1,
  });
});

test.each(["newest", "oldest"])("pages from the %s miss nothing where times tie", async (order) => {
  await put(...[0, 0, 0, 1, 1].map((at) => unknown({ createdAtMs: T0 + at })));
  const whole = await listed({ order });
  expect(whole).toHaveLength(5);
  expect(idsOf(await allPages(t.store.listHandoffs, "handoffs", { order }))).toEqual(whole);
  await expect(listed({ cursor: "1_2" })).rejects.toThrow(InvalidCursorError);
});

test("retries are listed soonest first, until a worker takes them", async () => {
  const nowMs = Date.now();
  const failure = { mode: "transient", message: "503" };
  const entries = [-1, 0.123, 0.123, 0.123, 2, 3].map((at) =>
    queued({ failure, round: 2 }, nowMs + at),
  );
  await put(...entries);
  await send({ claim: CLAIM });
  const retries = await allPages(t.store.listRetries, "retries");
  expect(idsOf(retries)).toEqual([
    ...idsOf(entries.slice(1, 4)).sort(),
    ...idsOf(entries.slice(4)),
  ]);
  expect(retries[0]).toMatchObject({
    queue: "payments",
    round: 2,
    failure,
    arguments: { order: 7 },
  });
});
