import { afterEach, expect, test, vi } from "vitest";
import { DatabaseUnavailableError } from "../database/unavailable.ts";
import {
  CLAIM,
  HOLD_MS,
  inFlight,
  journalOf,
  LEASE_MS,
  queued,
  unknown,
} from "../test-support/journal.ts";
import { useTestStore } from "../test-support/test-store.ts";
import { lapseStep, pruneStep } from "./sweep.ts";
import { Sweeper } from "./sweeper.ts";

const t = useTestStore();
const { send, put, read, blockerOf, handoff } = journalOf(t);
afterEach(() => vi.useRealTimers());

async function lapseIn(ms) {
  const { projectId } = await t.where();
  while (await lapseStep(t.database.prisma, projectId, Date.now() + ms));
}

test.each([0, -30 * HOLD_MS, HOLD_MS])(
  "a lease runs its length with a clock %i ms off",
  async (offMs) => {
    const nowMs = Date.now() + offMs;
    const entry = inFlight({}, nowMs);
    await send({ nowMs, begin: entry });
    await lapseIn(LEASE_MS - 60_000);
    expect(await handoff(entry)).toBeNull();

    await lapseIn(LEASE_MS);
    const opened = await handoff(entry);
    expect(opened).toMatchObject({ state: "open", outcomeKnown: false, arguments: { order: 7 } });
    expect(Date.parse(opened.createdAt)).toBeLessThanOrEqual(Math.min(nowMs, Date.now()));
    expect(await blockerOf(entry)).toMatchObject({ state: "unknown", handedOff: true });
  },
);

test("a queued retry that expires is handed off as failed, and no worker gets it", async () => {
  const entry = queued();
  await put(entry);
  await lapseIn(LEASE_MS);
  await put(entry);
  expect(await handoff(entry)).toMatchObject({ outcome: "failed", outcomeKnown: true });
  expect((await send({ claim: CLAIM })).claimed).toBeUndefined();
});

test("sweepers that race open each handoff once", async () => {
  await put(...Array.from({ length: 120 }, () => inFlight()));
  await Promise.all([lapseIn(LEASE_MS), lapseIn(LEASE_MS), lapseIn(LEASE_MS)]);
  expect(await t.store.countUnresolvedHandoffs({ project: t.project })).toBe(120);
  expect(await t.database.prisma.handoffEvent.count({ where: await t.where() })).toBe(120);
});

test("only settled entries are pruned, and a pruned one that comes again stays resolved", async () => {
  const [done, resolved, open, waiting] = [
    inFlight({ state: "done" }),
    unknown(),
    unknown(),
    queued(),
  ];
  await put(done, resolved, open, waiting);
  await t.store.resolveHandoff({
    project: t.project,
    id: resolved.id,
    actor: "on call",
    resolution: "not_happened",
  });
  const kept = async () =>
    (await send({ read: [done, resolved, open, waiting].map(({ id }) => id) })).entries.map(
      ({ id }) => id,
    );

  await pruneStep(t.database.prisma, Date.now() + HOLD_MS - 60_000);
  expect(await kept()).toHaveLength(4);
  await pruneStep(t.database.prisma, Date.now() + 1000 * HOLD_MS);
  expect(await kept()).toEqual([open.id, waiting.id]);

  const reply = await send({ put: [resolved], begin: inFlight({ guard: resolved.guard }) });
  expect([reply.entries[0].resolution, reply.blocker]).toEqual(["not_happened", undefined]);
  expect((await handoff(resolved)).history).toHaveLength(2);
});

test("after a start or an outage, clients get five seconds to deliver results", async () => {
  // The store's own sweeper would otherwise come between.
  await t.store.close();
  vi.useFakeTimers({ toFake: ["Date"] });
  const ensureRoomToWrite = vi.fn();
  const sweeper = new Sweeper({ ...t.database, ensureRoomToWrite });
  const sweepFor = async (seconds) => {
    for (let second = 0; second < seconds; second++) {
      await sweeper.sweep();
      vi.advanceTimersByTime(1000);
    }
  };

  for (const _ of ["start", "outage"]) {
    const entry = inFlight({ deadlineMs: Date.now() });
    await put(entry);
    await sweepFor(5);
    expect((await read(entry)).state).toBe("in_flight");
    await sweepFor(1);
    expect((await read(entry)).state).toBe("unknown");
    ensureRoomToWrite.mockImplementationOnce(() => {
      throw new DatabaseUnavailableError();
    });
    await sweepFor(1);
  }
});
