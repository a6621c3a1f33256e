import { weekAt } from "@belay/insights";
import type { QueryContext } from "../queries/context.ts";
import { getReview } from "../review/get-review.ts";
import { enqueue, type WatchedProject } from "./outbox.ts";
import type { Message } from "./views.ts";

/** For the week's last spans to arrive. */
const SETTLE_MS = 5 * 60_000;
const HEADLINES = 10;

export function lastEndedWeek(nowMs: number, timeZone: string): string {
  return weekAt(weekAt(nowMs, timeZone).from - 1, timeZone).week;
}

/** Weeks are remembered by name, so a change of time zone does not send one twice. */
export async function watchReview(
  context: QueryContext,
  { id: projectId, name: project, timeZone }: WatchedProject,
  { nowMs }: { nowMs: number },
): Promise<void> {
  const { prisma } = context;
  const week = lastEndedWeek(nowMs - SETTLE_MS, timeZone);
  const where = { projectId, reviewedWeek: { lt: week } };
  if ((await prisma.destination.count({ where })) === 0) return;

  const { from, to, summary, findings } = await getReview(context, {
    project,
    week,
    now: new Date(nowMs),
  });
  const message: Message = {
    type: "review.ready",
    title: `Reliability review for ${week}`,
    lines: [summary, ...findings.slice(0, HEADLINES).map(({ headline }) => `• ${headline}`)],
    path: `/review?${new URLSearchParams({ project, week })}`,
    details: { review: { week, from, to, summary, findings } },
  };
  await prisma.$transaction(async (tx) => {
    const due = await tx.$queryRaw<{ projectId: number; id: string }[]>`
      UPDATE "Destination" SET "reviewedWeek" = ${week}
      WHERE "projectId" = ${projectId} AND "reviewedWeek" < ${week} RETURNING "projectId", id`;
    await enqueue(tx, due, [message], nowMs);
  });
}
