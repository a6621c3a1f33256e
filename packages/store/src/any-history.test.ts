import fc from "fast-check";
import { expect, test } from "vitest";
import { arbitrarySpans } from "./test-support/arbitrary-spans.ts";
import { expectRecount } from "./test-support/expect-stored.ts";
import { useHousekeeping } from "./test-support/housekeeping.ts";
import { DAY, T0, traceIdOf } from "./test-support/spans.ts";
import { useTestStore } from "./test-support/test-store.ts";

const t = useTestStore();
const { goToDay, rebuildInSteps, traceKey } = useHousekeeping(t);

const RUNS = Number(process.env.BELAY_HISTORIES ?? 10);

const write = fc.record({
  write: fc.array(fc.nat(), { minLength: 5, maxLength: 40, size: "max" }),
});
const action = fc.oneof(
  { weight: 5, arbitrary: write },
  { weight: 4, arbitrary: fc.record({ rebuildSteps: fc.integer({ min: 1, max: 3 }) }) },
  fc.record({ remove: fc.integer({ min: 1, max: 3 }) }),
  fc.record({ keep: fc.constantFrom([null, null], [1, null], [1, 2], [2, 2], [1, 1]) }),
  fc.constant({ nextDay: true }),
  fc.constant({ compact: true }),
);
/** The actions of a round run at once, each in either of two processes. */
const rounds = fc.array(fc.array(fc.tuple(action, fc.nat(1)), { minLength: 1, maxLength: 3 }), {
  minLength: 12,
  maxLength: 12,
});

/** What should be counted, by the documented rules. */
class Model {
  today = 2;
  periods = [null, null];
  tracesFrom = 0;
  rollupsFrom = 0;
  stored = [];
  /** Their traces are gone, and their sums stay. */
  expired = [];

  write(spans) {
    const from = Math.max(this.tracesFrom, this.#horizon(0));
    const accepted = spans.filter((span) => dayOf(span) >= from);
    this.stored = [...new Set([...this.stored, ...accepted])];
  }

  remove(traceId) {
    this.stored = this.stored.filter((span) => span.traceId !== traceId);
  }

  expire() {
    const isLive = (id) =>
      this.stored.some((s) => s.traceId === id && dayOf(s) >= this.#horizon(0));
    const gone = this.stored.filter((span) => !isLive(span.traceId));
    this.stored = this.stored.filter((span) => !gone.includes(span));
    // A later span of the same id begins a new trace.
    this.expired.push(
      ...gone.map((s) => ({ ...s, traceId: `${s.traceId}/${this.expired.length}` })),
    );
    this.tracesFrom = Math.max(this.tracesFrom, ...gone.map((span) => dayOf(span) + 1));
  }

  #horizon(which) {
    return this.periods[which] === null ? -Infinity : this.today - this.periods[which];
  }
}

const dayOf = (span) => Math.floor((span.fact.startUs / 1000 - T0) / DAY);
const dayAt = (iso) => (iso === null ? 0 : (Date.parse(iso) - T0) / DAY);

test("any mix of writes, deletions, retention and rebuilds gives the figures of a recount", async () => {
  const stores = [t.store, t.anotherStore()];
  const property = fc.asyncProperty(arbitrarySpans, rounds, async (spans, rounds) => {
    t.nextProject();
    const { project } = t;
    const model = new Model();
    goToDay(model.today);
    await t.store.updateSettings(project, {});
    let rebuild: AsyncGenerator | undefined;

    for (const round of rounds) {
      const of = (kind) => round.filter(([one]) => kind in one);
      // These change what the others must do, so they go first.
      if (of("nextDay").length + of("keep").length > 0) {
        model.today += of("nextDay").length;
        model.periods = of("keep")[0]?.[0].keep ?? model.periods;
        const [traceRetentionDays, rollupRetentionDays] = model.periods;
        await t.store.updateSettings(project, { traceRetentionDays, rollupRetentionDays });
        goToDay(model.today);
        await Promise.all(stores.map((store) => store.enforceRetention()));
        model.expire();
        const settings = await t.store.getSettings({ project });
        model.rollupsFrom = dayAt(settings.rollupsFrom);
        expect(dayAt(settings.tracesFrom)).toBe(Math.max(model.tracesFrom, model.rollupsFrom));
        model.tracesFrom = dayAt(settings.tracesFrom);
      }

      const removed = of("remove").map(([{ remove }]) => traceIdOf(remove));
      const work = of("remove").map(([{ remove }, n]) => stores[n].deleteTrace(traceKey(remove)));
      for (const traceId of removed) model.remove(traceId);
      for (const [{ write }, n] of of("write")) {
        const picked = write.map((index) => spans[index % spans.length]);
        const sent = picked.filter((span) => !removed.includes(span.traceId));
        work.push(stores[n].writeSpans(project, sent));
        model.write(sent);
      }
      work.push(...of("compact").map(() => t.compact()));
      for (let steps = of("rebuildSteps")[0]?.[0].rebuildSteps; steps > 0; steps--) {
        rebuild ??= await rebuildInSteps();
        if ((await rebuild.next()).done) rebuild = undefined;
      }
      await Promise.all(work);
    }

    const counted = [...model.expired, ...model.stored];
    const range = { fromMs: T0 + model.rollupsFrom * DAY, toMs: T0 + 5 * DAY };
    await expectRecount(t, counted, range, false);
    for await (const _ of rebuild ?? []);
    await t.compact();
    await expectRecount(t, counted, range, false);
    await expectRecount(t, counted, { ...range, agent: "buyer" }, false);
    await expectRecount(t, model.stored, { ...range, fromMs: T0 + model.tracesFrom * DAY });
    expect((await t.store.getSummary({ project, to: new Date(range.fromMs) })).spans).toBe(0);
    expect((await t.store.getRebuild({ project }))?.repairedRollups ?? 0).toBe(0);
    const where = await t.where();
    const { _sum } = await t.database.prisma.agentTrace.aggregate({
      where,
      _sum: { spanCount: true },
    });
    expect(_sum.spanCount ?? 0).toBe(model.stored.length);
    await t.store.updateSettings(project, { traceRetentionDays: null, rollupRetentionDays: null });
  });
  await fc.assert(property, { seed: 20270102, numRuns: RUNS, endOnFailure: true });
}, 1_200_000);
