import { ConflictError } from "../conflict-error.ts";
import type { Meeting, Prisma } from "../generated/client.ts";
import type { QueryContext } from "../queries/context.ts";
import type { MeetingChange } from "./views.ts";

export const keyOf = ({ projectId, week }: Pick<Meeting, "projectId" | "week">) => ({
  projectId_week: { projectId, week },
});

/** Holds the week's row for the work, so that a change is either in its snapshot or refused. */
export async function inOpenMeeting<Result>(
  { prisma, projects }: QueryContext,
  { project, week }: MeetingChange,
  work: (tx: Prisma.TransactionClient, meeting: Meeting) => Promise<Result>,
): Promise<Result> {
  const key = { projectId: await projects.idToWrite(project), week };
  await prisma.meeting.createMany({ data: key, skipDuplicates: true });
  return prisma.$transaction(async (tx) => {
    await tx.$executeRaw`
      SELECT FROM "Meeting" WHERE "projectId" = ${key.projectId} AND week = ${week} FOR UPDATE`;
    const meeting = await tx.meeting.findUniqueOrThrow({ where: keyOf(key) });
    if (meeting.finalised) {
      throw new ConflictError(`The review of ${week} is finalised. Reopen it to change it.`);
    }
    return work(tx, meeting);
  });
}
