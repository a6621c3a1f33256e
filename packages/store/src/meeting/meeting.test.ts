import { expect, test } from "vitest";
import { call, DAY, HOUR, MINUTE } from "../test-support/spans.ts";
import { useTestStore } from "../test-support/test-store.ts";

const t = useTestStore();

/** The Monday of 2026-W10, after T0. */
const MONDAY = -2 * DAY;
let traces = 0;

/** A call of stock every two hours of that week of 2026. */
function fill(week, specOf) {
  const calls = Array.from({ length: 84 }, (_, index) => {
    const { fails, ms } = specOf(index);
    const at = MONDAY + (week - 10) * 7 * DAY + index * 2 * HOUR + MINUTE;
    return { trace: ++traces, id: 1, at, ms, attributes: call("stock", fails ? "failed" : "ok") };
  });
  return t.write(...calls);
}

const of = (week, actor = "Chair") => ({ project: t.project, week: `2026-W${week}`, actor });
const read = (week, version?) => t.store.getReviewWithMeeting({ ...of(week), version });
const actionsOf = async (week) => (await read(week)).meeting.actions;
const add = (week, more = {}) =>
  t.store.addActionItem({ ...of(week), title: "Fix it", owner: "Platform", ...more });

test("of two people who save the same notes at once, one is refused and told who", async () => {
  const saves = await Promise.allSettled([
    t.store.saveNotes({ ...of(10, "Chair"), text: "Chair's", revision: 0 }),
    t.anotherStore().saveNotes({ ...of(10, "Platform"), text: "Platform's", revision: 0 }),
  ]);
  const { notes } = (await read(10)).meeting;
  const { by } = notes.saved;

  expect(notes).toMatchObject({ text: `${by}'s`, revision: 1 });
  expect(saves.filter(({ reason }) => reason).map(({ reason }) => reason.message)).toEqual([
    `${by} has changed the notes since you read them.`,
  ]);
  expect(await t.store.saveNotes({ ...of(10, by), text: notes.text, revision: 0 })).toEqual(notes);
  expect((await read(11)).meeting.notes.text).toBe("");
});

test("an item is in every review from its opening to its closing, and in no other", async () => {
  const { id } = await add(10);
  const weeks = async () =>
    Promise.all(["09", 10, 11, 12].map(async (week) => (await actionsOf(week)).length));
  expect(await weeks()).toEqual([0, 1, 1, 1]);

  await t.store.changeActionItem({ ...of(11, "Platform"), id, closed: true });
  const again = await t.store.changeActionItem({ ...of(11), id, closed: true, owner: "Support" });
  expect(again).toMatchObject({ title: "Fix it", owner: "Support", closed: { by: "Platform" } });
  expect(await weeks()).toEqual([0, 1, 1, 0]);

  await t.store.changeActionItem({ ...of(11), id, closed: false });
  expect(await weeks()).toEqual([0, 1, 1, 1]);
  expect(await t.store.changeActionItem({ ...of(11), project: "other", id })).toBeNull();
});

test("an item from a finding is measured against the time that the finding is about", async () => {
  await fill(10, () => ({}));
  await fill(11, (index) => ({ fails: index >= 36 && index % 4 > 0 }));
  await fill(12, (index) => ({ fails: index % 4 > 0 }));
  await fill(13, () => ({}));
  await add(11, { findingId: (await read(11)).findings[0].id });
  const progress = async (week) => (await actionsOf(week))[0].progress;

  expect(await progress(11)).toMatchObject({ verdict: "too_early", after: null });
  expect(await progress(12)).toMatchObject({ verdict: "unchanged", after: 0.75 });
  expect(await progress(13)).toMatchObject({ verdict: "improved", name: "stock", after: 0 });
  await expect(add(11, { findingId: "gone" })).rejects.toThrow("does not have that finding");
});

test("an item's baseline outlives the calls that it was taken from", async () => {
  await fill(10, () => ({ ms: 100 }));
  await add(10, { watch: { name: "stock", metric: "latency", percentile: 95 } });
  await add(10, { watch: { name: "nobody", metric: "success_rate", percentile: null } });
  await forgetCalls();
  await fill(11, () => ({ ms: 400 }));

  const progress = (await actionsOf(11)).map((item) => item.progress);
  expect(progress.map(({ verdict }) => verdict).sort()).toEqual(["no_baseline", "worsened"]);
  expect(progress.find(({ name }) => name === "stock").before / 100).toBeCloseTo(1, 1);
});

async function forgetCalls() {
  await t.compact();
  for (const table of ["Rollup", "RollupDelta", "ToolCall", "AgentTrace", "SpanChunk"]) {
    await t.database.prisma.$executeRawUnsafe(`DELETE FROM "${table}"`);
  }
}

test("a finalised review stays as it was, whatever happens to its data and items", async () => {
  await fill(10, () => ({}));
  const { id } = await add(10);
  await t.store.saveNotes({ ...of(10), text: "Agreed", revision: 0 });
  const snapshot = await t.store.finaliseReview(of(10));
  expect(snapshot).toMatchObject({
    tools: [{ after: { calls: 84 } }],
    meeting: { notes: { text: "Agreed" }, actions: [{ closed: null }], finalised: { version: 1 } },
  });

  await forgetCalls();
  await fill(10, () => ({ fails: true }));
  await t.store.changeActionItem({ ...of(11), id, closed: true });
  expect(await read(10)).toEqual(snapshot);
  for (const change of [
    () => t.store.saveNotes({ ...of(10), text: "Late", revision: 1 }),
    () => add(10),
    () => t.store.finaliseReview(of(10)),
  ]) {
    await expect(change()).rejects.toThrow("is finalised");
  }

  await t.store.reopenReview(of(10));
  expect(await read(10)).toMatchObject({ tools: [{ after: { failureRate: 1 } }] });
  expect((await t.store.finaliseReview(of(10))).meeting.finalised.version).toBe(2);
  expect(await read(10, 1)).toEqual({ ...snapshot, meeting: { ...snapshot.meeting, versions: 2 } });
  expect(await read(10, 3)).toBeNull();
});

test("a week that has not begun cannot be finalised", async () => {
  await expect(t.store.finaliseReview({ ...of(10), week: "2199-W01" })).rejects.toThrow("begun");
});

test("a snapshot or a baseline from a newer Belay is refused", async () => {
  await add(10);
  await t.store.finaliseReview(of(10));
  const [where, newer] = [await t.where(), '{"format":9}'];
  await t.database.prisma.reviewSnapshot.updateMany({ where, data: { document: newer } });
  await t.database.prisma.actionItem.updateMany({ where, data: { baseline: newer } });
  await expect(read(10)).rejects.toThrow(/review has format 9.*Upgrade Belay/);
  await expect(read(11)).rejects.toThrow(/action item has format 9.*Upgrade Belay/);
});
