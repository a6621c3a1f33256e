/** A week's review with its meeting: live, or as it was finalised. */
import {
  MEETING_FORMAT,
  type Meeting,
  periodsOf,
  type Review,
  type ReviewWithMeeting,
  reviewWithMeetingSchema,
} from "@belay/insights";
import { REVIEW_FORMAT } from "@belay/insights/review";
import { ConflictError } from "../conflict-error.ts";
import { cleanText } from "../formats/text.ts";
import { checkVersion } from "../formats/version.ts";
import type { ActionItem, Prisma } from "../generated/client.ts";
import type { QueryContext } from "../queries/context.ts";
import { getReview, reviewUnder } from "../review/get-review.ts";
import type { Scope } from "../review/sums.ts";
import { getSettings } from "../settings.ts";
import { itemOf, itemsOfWeek } from "./action-items.ts";
import { readProgress } from "./baseline.ts";
import { notesOf } from "./notes.ts";
import { inOpenMeeting, keyOf } from "./open-meeting.ts";
import type { MeetingChange, MeetingQuery } from "./views.ts";

export async function getReviewWithMeeting(
  context: QueryContext,
  { now = new Date(), ...query }: MeetingQuery,
): Promise<ReviewWithMeeting | null> {
  const { prisma } = context;
  const projectId = await context.projects.idToRead(query.project);
  const settings = await getSettings(context, query);
  const { week } = periodsOf(query, settings.timeZone, now.getTime());
  const row = week ? await prisma.meeting.findUnique({ where: keyOf({ projectId, week }) }) : null;
  const version = query.version ?? (row?.finalised ? row.versions : undefined);
  if (version !== undefined) {
    if (!row || version > row.versions) return null;
    const { document } = await prisma.reviewSnapshot.findUniqueOrThrow({
      where: { projectId_week_version: { projectId, week: row.week, version } },
    });
    const { meeting, ...review } = parseSnapshot(document);
    return { ...review, meeting: meeting && { ...meeting, versions: row.versions } };
  }

  const [review, items] = await Promise.all([
    reviewUnder(settings, context, { ...query, now }),
    week ? readItems(prisma, projectId, week) : [],
  ]);
  if (!week) return { ...review, meeting: null };
  const actions = await measure({ prisma, projectId }, items, review);
  const state = { finalised: null, versions: row?.versions ?? 0 };
  return {
    ...review,
    meeting: { format: MEETING_FORMAT, week, notes: notesOf(row), actions, ...state },
  };
}

function parseSnapshot(document: string): ReviewWithMeeting {
  const stored = JSON.parse(document);
  checkVersion("review", stored.format, REVIEW_FORMAT);
  checkVersion("meeting", stored.meeting?.format, MEETING_FORMAT);
  return reviewWithMeetingSchema.parse(stored);
}

function readItems(db: Prisma.TransactionClient, projectId: number, week: string) {
  const orderBy = [{ openedAt: "asc" } as const, { id: "asc" } as const];
  return db.actionItem.findMany({ where: itemsOfWeek(projectId, week), orderBy });
}

async function measure(scope: Scope, items: ActionItem[], review: Review) {
  const actions: Meeting["actions"] = [];
  for (const row of items) {
    const progress = row.baseline === null ? null : await readProgress(scope, row.baseline, review);
    actions.push({ ...itemOf(row), progress });
  }
  return actions;
}

export async function finaliseReview(context: QueryContext, change: MeetingChange) {
  const { project, week, actor } = change;
  const projectId = await context.projects.idToWrite(project);
  // The slow reads come before the transaction, which then reads again what people may change.
  const review = await getReview(context, { project, week });
  if (review.from > review.writtenAt) throw new ConflictError(`${week} has not begun.`);
  const { prisma } = context;
  const items = await readItems(prisma, projectId, week);
  const measured = await measure({ prisma, projectId }, items, review);

  return inOpenMeeting(context, change, async (tx, row): Promise<ReviewWithMeeting> => {
    const actions = (await readItems(tx, projectId, week)).map((item) => {
      const known = measured.find(({ id }) => id === item.id);
      if (!known) throw new ConflictError("An action item has just been added. Finalise again.");
      return { ...itemOf(item), progress: known.progress };
    });
    const version = row.versions + 1;
    const meeting: Meeting = {
      format: MEETING_FORMAT,
      week,
      notes: notesOf(row),
      actions,
      finalised: { version, by: cleanText(actor), at: new Date().toISOString() },
      versions: version,
    };
    const document = JSON.stringify({ ...review, meeting });
    await tx.reviewSnapshot.create({ data: { projectId, week, version, document } });
    await tx.meeting.update({ where: keyOf(row), data: { finalised: true, versions: version } });
    // Reading it back proves, before the commit, that it can be read.
    return parseSnapshot(document);
  });
}

export async function reopenReview({ prisma, projects }: QueryContext, change: MeetingChange) {
  const where = { projectId: await projects.idToRead(change.project), week: change.week };
  await prisma.meeting.updateMany({ where, data: { finalised: false } });
}
