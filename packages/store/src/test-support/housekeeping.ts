import { afterEach, beforeEach, vi } from "vitest";
import { LIMITS } from "../limits.ts";
import { Projects } from "../projects.ts";
import { continueRebuilds, startRebuild } from "../rebuild/rebuild.ts";
import { DAY, HOUR, T0, traceIdOf } from "./spans.ts";
import type { useTestStore } from "./test-store.ts";

/** A clock that starts at noon on the day of T0, and the project's housekeeping. */
export function useHousekeeping(t: ReturnType<typeof useTestStore>) {
  const goToDay = (day: number) => vi.setSystemTime(T0 + day * DAY + 12 * HOUR);
  beforeEach(() => {
    vi.useFakeTimers({ toFake: ["Date"] });
    goToDay(0);
  });
  afterEach(() => vi.useRealTimers());

  /** Started behind the stores' backs, so that the test takes each step. */
  async function rebuildInSteps(limits = LIMITS) {
    const { prisma } = t.database;
    await startRebuild({ prisma, projects: new Projects(prisma) }, { project: t.project });
    return continueRebuilds(t.database, limits);
  }

  return {
    goToDay,
    rebuildInSteps,
    async keep(traceRetentionDays: number | null, rollupRetentionDays: number | null = null) {
      await t.store.updateSettings(t.project, { traceRetentionDays, rollupRetentionDays });
      await t.store.enforceRetention();
    },
    async rebuild(limits = LIMITS) {
      for await (const _ of await rebuildInSteps(limits));
      return t.store.getRebuild({ project: t.project });
    },
    traceKey: (trace: number) => ({ project: t.project, traceId: traceIdOf(trace) }),
    summary: () => t.store.getSummary({ project: t.project }),
    async storedTraces() {
      const rows = await t.database.prisma.agentTrace.findMany({ where: await t.where() });
      return rows.map(({ traceId }) => Number.parseInt(traceId.slice(-12), 16)).sort();
    },
  };
}
