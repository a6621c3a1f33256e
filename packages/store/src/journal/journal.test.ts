import { exchange, withoutDetails } from "@belay/sdk/protocol";
import { seededRandom } from "@belay/sdk/testing";
import { expect, test } from "vitest";
import { CLAIM, inFlight, journalOf, queued, unknown } from "../test-support/journal.ts";
import { useTestStore } from "../test-support/test-store.ts";

const t = useTestStore();
const { send, put, read, blockerOf } = journalOf(t);
const times = (count, make) => Array.from({ length: count }, (_, at) => make(at));

test("a write in flight blocks its guard until it is done, and its key after that", async () => {
  const first = inFlight();
  expect((await send({ begin: first })).blocker).toBeUndefined();
  expect((await send({ begin: first })).blocker).toBeUndefined();
  expect(await blockerOf(first)).toEqual(withoutDetails(first));

  await put({ ...first, state: "done", result: { servedBy: "api", json: "1" } });
  expect(await blockerOf(first)).toBeUndefined();
  const { blocker } = await send({ begin: inFlight({ key: first.key }) });
  expect(blocker).toMatchObject({ id: first.id, result: { json: "1" } });
  const where = { ...(await t.where()), id: first.id };
  expect(await t.database.prisma.journalEntry.findFirst({ where })).toMatchObject({
    details: null,
  });
});

test("projects share nothing", async () => {
  const [first, retry] = [unknown(), queued()];
  await put(first, retry);
  t.nextProject();
  expect(
    await send({
      read: [first.id],
      claim: CLAIM,
      begin: inFlight({ key: first.key, guard: first.guard }),
    }),
  ).toEqual({ entries: [] });
  expect((await t.store.listHandoffs({ project: t.project })).handoffs).toEqual([]);
});

test("of many equal writes through two stores, one begins", async () => {
  const stores = [t.store, t.anotherStore()];
  for (const guard of times(10, String)) {
    const replies = await Promise.all(
      times(6, (at) => send({ begin: inFlight({ guard }) }, stores[at % 2])),
    );
    expect(replies.filter(({ blocker }) => !blocker)).toHaveLength(1);
  }
});

test("each queued retry goes to one worker", async () => {
  const entries = times(12, () => queued());
  await put(...entries);
  const stores = [t.store, t.anotherStore()];
  const replies = await Promise.all(times(20, (at) => send({ claim: CLAIM }, stores[at % 2])));
  expect(replies.flatMap(({ claimed }) => claimed?.id ?? []).sort()).toEqual(
    entries.map(({ id }) => id).sort(),
  );
});

test("any text comes back exactly, and only to the worker that claims it", async () => {
  const odd = "a\0b\ud800'\"\\{,}😀";
  const entry = queued({ tool: odd, key: odd, guard: odd, exactArguments: odd });
  const { entries } = await put(entry);
  expect(entries).toEqual([withoutDetails(entry)]);
  expect((await blockerOf(entry)).exactArguments).toBeUndefined();
  expect(await blockerOf({ guard: odd.replace("\ud800", "\ud801") })).toBeUndefined();

  const tools = [{ name: odd, version: "1", leaseMs: 60_000 }];
  const { claimed } = await send({ claim: { ...CLAIM, tools } });
  expect(claimed).toMatchObject({ exactArguments: odd, brief: entry.brief, round: 1 });
});

test("a client cannot resolve a handoff", async () => {
  const entry = unknown();
  await put(entry);
  await put({ ...entry, resolution: "not_happened" });
  expect((await read(entry)).resolution).toBeUndefined();
});

test("an entry from a newer Belay fails only the requests that concern it", async () => {
  const entry = inFlight();
  await put(entry);
  await t.database.prisma.journalEntry.updateMany({ where: await t.where(), data: { format: 9 } });
  const [bad, good] = await Promise.allSettled([blockerOf(entry), blockerOf(inFlight())]);
  expect(bad.reason.message).toMatch(/format 9.*Upgrade Belay/);
  expect(good.status).toBe("fulfilled");
});

test("it answers as the rules do when they see the whole journal", async () => {
  const random = seededRandom(4);
  const pick = (items) => items[Math.floor(random() * items.length)];
  const all = new Map();
  const table = {
    get: (id) => all.get(id),
    rivalsOf: () => all.values(),
    queued: () => all.values(),
    set: (entry) => all.set(entry.id, entry),
  };
  let nowMs = Date.now();
  const names = () => ({
    key: `k${pick(times(60, String))}`,
    guard: `g${pick(times(30, String))}`,
    toolVersion: pick(["1", "2"]),
  });
  const fresh = () => {
    const entry = queued(names(), ++nowMs);
    const retry = {
      ...entry.retry,
      dueAtMs: nowMs + 40 * random() - 20,
      needsContext: random() < 0.3,
    };
    return { ...entry, retry };
  };
  const some = (make) =>
    all.size > 0 && random() < 0.5 ? make(pick([...all.values()])) : undefined;

  // Requests that race to create the project could reach the journal in any order.
  await t.store.updateSettings(t.project, {});
  const expected = [];
  for (let round = 0; round < 50; round++) {
    const requests = times(4, () => {
      const request = {
        put: [
          fresh(),
          some((entry) => ({ ...entry, state: pick(["done", "failed", "released"]) })),
        ].filter(Boolean),
        begin: random() < 0.5 ? inFlight(names(), ++nowMs) : undefined,
        claim: some(({ id }) => ({ ...CLAIM, contextFor: pick([true, [], [id]]) })),
        read: some(({ id }) => [id]),
        nowMs,
      };
      const { entries, blocker, claimed } = exchange(table, request);
      expected.push({
        entries: entries.map(withoutDetails),
        blocker: blocker && withoutDetails(blocker),
        claimed,
      });
      return request;
    });
    expect(await Promise.all(requests.map((request) => send(request)))).toEqual(expected.slice(-4));
  }
  expect(expected.filter(({ blocker }) => blocker).length).toBeGreaterThan(20);
  expect(expected.filter(({ claimed }) => claimed).length).toBeGreaterThan(20);
});
