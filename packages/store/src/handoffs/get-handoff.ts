import { oneOf } from "../formats/words.ts";
import type { QueryContext } from "../queries/context.ts";
import { resolutionOf, summaryOf } from "./handoff-rows.ts";
import { HANDOFF_EVENTS, type HandoffDetail, type HandoffKey } from "./views.ts";

export const UUID = /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i;

export async function getHandoff(
  { prisma, projects }: QueryContext,
  { project, id }: HandoffKey,
): Promise<HandoffDetail | null> {
  if (!UUID.test(id)) return null;
  const projectId = await projects.idToRead(project);
  const row = await prisma.handoff.findUnique({ where: { projectId_id: { projectId, id } } });
  if (!row) return null;
  const events = await prisma.handoffEvent.findMany({
    where: { projectId, handoffId: id },
    orderBy: { position: "asc" },
  });
  return {
    ...summaryOf(row),
    earlierCalls: JSON.parse(row.earlierCalls),
    history: events.map((event) => ({
      at: event.at.toISOString(),
      kind: oneOf(HANDOFF_EVENTS, event.kind),
      actor: event.actor,
      resolution: resolutionOf(event),
      text: event.text,
    })),
  };
}
