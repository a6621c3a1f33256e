import type { Resolution } from "@belay/sdk/protocol";
import { cleanProse } from "../formats/prose.ts";
import { cleanText } from "../formats/text.ts";
import { JournalTable } from "../journal/journal-table.ts";
import { loadById } from "../journal/load-entries.ts";
import { withJournalLock } from "../journal/lock-journal.ts";
import type { QueryContext } from "../queries/context.ts";
import { getHandoff, UUID } from "./get-handoff.ts";
import { HandoffChanges } from "./handoff-changes.ts";
import type { HandoffStatus } from "./handoff-rows.ts";
import { claim, refuseIfResolved, resolveAs, type Step, unclaim } from "./steps.ts";
import type { HandoffAction, HandoffDetail } from "./views.ts";

const noted = (note: string): Step => ({ event: { kind: "note", text: cleanProse(note) } });

export function claimHandoff(context: QueryContext, action: HandoffAction) {
  return act(context, action, claim);
}

export function unclaimHandoff(context: QueryContext, action: HandoffAction) {
  return act(context, action, unclaim);
}

export function addHandoffNote(context: QueryContext, action: HandoffAction & { note: string }) {
  return act(context, action, () => noted(action.note));
}

export function resolveHandoff(
  context: QueryContext,
  { resolution, note, ...action }: HandoffAction & { resolution: Resolution; note?: string },
) {
  return act(context, action, (handoff, actor) => {
    if (handoff.resolution === resolution) {
      // The resolver's own request has come twice. A second person's note is worth keeping.
      return note && handoff.resolvedBy !== actor ? noted(note) : undefined;
    }
    refuseIfResolved(handoff);
    return resolveAs(resolution, actor, note ? cleanProse(note) : undefined);
  });
}

async function act(
  context: QueryContext,
  action: HandoffAction,
  decide: (handoff: HandoffStatus, actor: string) => Step | undefined,
): Promise<HandoffDetail | null> {
  if (!UUID.test(action.id)) return null;
  const [id, actor] = [action.id.toLowerCase(), cleanText(action.actor)];
  const projectId = await context.projects.idToRead(action.project);

  await withJournalLock(context.prisma, projectId, async (tx) => {
    const handoffs = await HandoffChanges.open(tx, projectId, [id]);
    const handoff = handoffs.get(id);
    const step = handoff && decide(handoff, actor);
    if (!step) return;
    handoffs.take(handoff, step, actor);
    await handoffs.save();
    if (step.event.kind !== "resolved") return;

    // Storing the entry again gives it its handoff's resolution.
    const loaded = await loadById(tx, projectId, id);
    const table = await JournalTable.open(tx, projectId, loaded);
    for (const stored of loaded) table.set(stored);
    await table.save();
  });
  return getHandoff(context, action);
}
