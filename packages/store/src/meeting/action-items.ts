import { randomUUID } from "node:crypto";
import type { ActionItem, Watch } from "@belay/insights";
import { periodsOf, type Range } from "@belay/insights";
import { ConflictError } from "../conflict-error.ts";
import { cleanProse } from "../formats/prose.ts";
import { cleanText } from "../formats/text.ts";
import type { Prisma, ActionItem as Row } from "../generated/client.ts";
import type { QueryContext } from "../queries/context.ts";
import { getReview } from "../review/get-review.ts";
import { getSettings } from "../settings.ts";
import { takeBaseline } from "./baseline.ts";
import { inOpenMeeting } from "./open-meeting.ts";
import type { ActionItemChange, NewActionItem } from "./views.ts";

/** The names of weeks sort as the weeks do. */
export function itemsOfWeek(projectId: number, week: string): Prisma.ActionItemWhereInput {
  const notClosedBefore = [{ closedWeek: null }, { closedWeek: { gte: week } }];
  return { projectId, openedWeek: { lte: week }, OR: notClosedBefore };
}

export function itemOf(row: Row): ActionItem {
  const { id, title, owner, findingId, closedWeek, closedBy, closedAt } = row;
  const opened = { week: row.openedWeek, by: row.openedBy, at: row.openedAt.toISOString() };
  const closed =
    closedWeek && closedBy && closedAt
      ? { week: closedWeek, by: closedBy, at: closedAt.toISOString() }
      : null;
  return { id, title, owner, findingId, opened, closed };
}

export async function addActionItem(context: QueryContext, item: NewActionItem) {
  const data = {
    id: randomUUID(),
    title: cleanProse(item.title),
    owner: cleanText(item.owner),
    findingId: item.findingId,
    baseline: await baselineOf(context, item),
    openedWeek: item.week,
    openedBy: cleanText(item.actor),
    openedAt: new Date(),
  };
  return inOpenMeeting(context, item, async (tx, { projectId }) =>
    itemOf(await tx.actionItem.create({ data: { projectId, ...data } })),
  );
}

async function baselineOf(context: QueryContext, item: NewActionItem): Promise<string | null> {
  const { timeZone } = await getSettings(context, item);
  const week = periodsOf(item, timeZone, Date.now()).after;
  const { watch, range } = item.findingId
    ? await watchOfFinding(context, item, week)
    : { watch: item.watch, range: week };
  if (!watch) return null;
  const projectId = await context.projects.idToRead(item.project);
  return takeBaseline({ prisma: context.prisma, projectId }, watch, range, week.to);
}

/** Only the time that the finding is about: the good days before it would pass for a later rise. */
async function watchOfFinding(
  context: QueryContext,
  { project, week, findingId }: NewActionItem,
  whole: Range,
): Promise<{ watch: Watch; range: Range }> {
  const { findings } = await getReview(context, { project, week });
  const finding = findings.find(({ id }) => id === findingId);
  const name = finding?.tool ?? finding?.agent;
  if (!finding || typeof name !== "string") {
    throw new ConflictError(`The review of ${week} does not have that finding now.`);
  }
  const { metric, percentile, beganAt, endedAt } = finding;
  const from = beganAt ? Date.parse(beganAt) : whole.from;
  const to = endedAt ? Date.parse(endedAt) : whole.to;
  return { watch: { name, metric, percentile }, range: { from, to } };
}

export function changeActionItem(context: QueryContext, change: ActionItemChange) {
  const { id, week, title, owner, closed, actor } = change;
  return inOpenMeeting(context, change, async (tx, { projectId }) => {
    const row = await tx.actionItem.findFirst({ where: { ...itemsOfWeek(projectId, week), id } });
    if (!row) return null;
    const state = closed
      ? { closedWeek: week, closedBy: cleanText(actor), closedAt: new Date() }
      : { closedWeek: null, closedBy: null, closedAt: null };
    const data = {
      title: title && cleanProse(title),
      owner: owner && cleanText(owner),
      // Whoever closed it first keeps the credit.
      ...(closed !== undefined && closed !== (row.closedWeek !== null) && state),
    };
    return itemOf(await tx.actionItem.update({ where: { projectId_id: { projectId, id } }, data }));
  });
}
